import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import Ajv from 'ajv';
import { describe, expect, it } from 'vitest';
import { testCli } from '../support/cli';
import { recordingFile, snapshotAt } from '../support/fixtures';
import { WITHOUT_CLANG } from '../support/kernels';
import { CLI, TEST_ADDON } from '../support/lab';
import { describeUnless } from '../support/needs';
import { engineOf, whyNoProc, processesOf, residentBytes } from '../support/processes';

const NO_GPU = { CUDA_VISIBLE_DEVICES: '' };
const cli = testCli({ env: NO_GPU });

describe('run', () => {
  it('prints a snapshot that keeps to the published schema, with every default spelt out', async () => {
    const snapshot = await cli.json('run add --budget 0.1');
    const ajv = new Ajv({ strict: false, validateFormats: false });
    expect(
      ajv.validate(JSON.parse(readFileSync('docs/schemas/snapshot.schema.json', 'utf8')), snapshot),
      ajv.errorsText(),
    ).toBe(true);
    expect(snapshot.request).toEqual({
      experiment: 'add',
      params: {
        rows: 1,
        cols: 100,
        seed: '1',
        range: [0, 1],
        type: 'int32',
        memory: 'explicit',
        memset: false,
        block: [256, 1],
        grid: 'auto',
        guard: true,
      },
    });
    expect(
      snapshot.runs.map(({ variant, ranOn, status }) => `${variant} ${ranOn} ${status}`),
    ).toEqual([
      'cpu-naive cpu ok',
      'cpu-tuned cpu ok',
      'naive replay ok',
      'tuned gpu unavailable',
      'library gpu unavailable',
    ]);
    expect(snapshot.runs[2]).toMatchObject({
      launch: { block: [256, 1], grid: [1, 1] },
      result: { unwritten: 0, checksum: 1_672_329_055 },
    });
    for (const secret of [os.homedir(), process.cwd(), `"${os.hostname()}"`])
      expect(JSON.stringify(snapshot)).not.toContain(secret);
  });

  it('prints a table, the findings with their fix, and a small output', async () => {
    const { stdout, stderr } = await cli.run(
      'run fill --rows 2 --cols 4 --value 7 --block 3x2 --grid 1 --variant flat',
    );
    expect(stdout).toMatch(
      /flat +replay .*wrong[^]*2 cells were never written[^]*Fix: --grid auto[^]*7 7 7 ·\n +7 7 7 ·/,
    );
    expect(stderr).toBe('');
  });

  it.each([
    ['fill --variant flat', 0, /^$/],
    ['fill --variant flat --sweep blockX=8,2048', 0, /^$/],
    ['fill --variant flat --grid 1 --block 2', 1, /^$/],
    ['fill --variant cpu-naive,flat --block 32x33', 2, /^$/],
    ['fill --variant tuned', 2, /^$/],
    ['fill --device gpu', 2, /A GPU was asked for, but none can be used/],
    ['fill --rows 0', 2, /--rows: "0" is not between 1 and/],
    ['fill --samples 5', 2, /"samples" is not a parameter of fill/],
    [
      'fill --variant fastest',
      2,
      /--variant: "fastest" is not a variant of fill. Choose cpu-naive/,
    ],
    ['fill --out nowhere/a.warpscope', 2, /Could not write nowhere.a.warpscope: there is no such/],
    ['fill --out .', 2, /Could not write .: it is a folder/],
    ['pi --samples 1e16', 2, /--samples: .* and 1,000,000,000,000,000 samples/],
    ['fill --sweep rows=500,1,000', 2, /^--sweep: .*ambiguous/],
    ['fill --wat', 2, /unknown option '--wat'/],
    ['pi --samples 1.000', 2, /could mean 1 or 1000/],
    ['fill --variant custom', 2, /custom needs a kernel of your own/],
    ['sort', 2, /"sort" is not an experiment/],
    ['--preset none', 2, /no preset or file called "none"/],
  ])('%s exits with %i', async (words, status, stderr) => {
    expect(await cli.run(`run ${words}`)).toMatchObject({
      status,
      stderr: expect.stringMatching(stderr),
    });
  });

  it('names the option and the unit of a limit', async () => {
    writeFileSync(path.join(cli.cwd, 'long.cu'), 'é'.repeat(100_001));
    for (const [option, value, limit] of [
      ['--title', 'a'.repeat(201), '200'],
      ['--save-preset', 'a'.repeat(201), '200'],
      ['--kernel', 'long.cu', '100,000'],
    ])
      expect(await cli.run('run fill', option, value)).toMatchObject({
        status: 2,
        stderr: expect.stringMatching(`^${option}: .* ${limit} characters`),
      });
  });

  it('exits with 2 when a kernel could not run, and reads it whatever its comments hold', async () => {
    const { stdout: template } = await cli.run('template fill');
    const bytes = [Buffer.from('// caf\xe9\0\n', 'latin1'), Buffer.from(`// “€”\n${template}`)];
    writeFileSync(path.join(cli.cwd, 'mine.cu'), Buffer.concat(bytes));
    const { status, stdout } = await testCli({
      cwd: cli.cwd,
      env: { ...NO_GPU, ...WITHOUT_CLANG },
    }).run('run fill --kernel mine.cu --variant flat --json');
    const { runs, request } = JSON.parse(stdout);
    expect([status, ...runs.map((run) => run.status)]).toEqual([2, 'ok', 'unavailable']);
    expect(request.kernel.source).toBe(`// caf\uFFFD\uFFFD\n// “€”\n${template}`);
  });

  it('exits with 1 when the engine crashes, and still prints JSON', async () => {
    const { status, stdout } = await testCli({ env: { WARPSCOPE_ADDON: TEST_ADDON } }).run(
      'run fill --variant test-crash,cpu-naive --json',
    );
    expect([status, JSON.parse(stdout).runs.map((run) => run.status)]).toEqual([
      1,
      ['failed', 'ok'],
    ]);
  });

  it('gives the same answer for a preset as Notepad saves it, and lets a flag override it', async () => {
    const text =
      '\uFEFF{\r\n // mine\r\n "Format": "warpscope-preset", "version": "1", "name": "n",\r\n "request": {"experiment": "PI", "params": {"Samples": "10,000",}, "variants": ["Naive"]},\r\n}';
    writeFileSync(path.join(cli.cwd, 'mine.json'), Buffer.from(text, 'utf16le'));
    expect((await cli.json('run --preset mine.json')).runs[0].result.hits).toBe(7856);
    expect((await cli.json('run --preset mine.json --samples 1e6')).runs[0].result.hits).toBe(
      785_428,
    );
  });
});

it('devices and list describe the machine and what it can run', async () => {
  const [{ capabilities }, { experiments, presets }] = [
    await cli.json('devices'),
    await cli.json('list'),
  ];
  expect(capabilities.find(({ name }) => name === 'GPU kernels')).toMatchObject({
    available: false,
    detail: expect.stringMatching(/NVIDIA|CUDA/),
  });
  for (const name of ['fill', 'transfer', 'pi', 'matmul', 'add']) {
    expect(experiments.map((each) => each.name)).toContain(name);
    expect(presets.map((each) => each.name)).toContain(`textbook-${name}`);
  }
  expect((await cli.run('devices')).stdout).toMatch(/✓ +CPU variants/);
  expect((await cli.run('list')).stdout).toMatch(/tiled +Tiles of A and B/);
});

it('keeps presets and history from one command to the next', async () => {
  const own = testCli();
  await own.run(
    'run pi --samples 77 --variant cpu-naive --notes why --save-preset one --title',
    'My darts',
  );
  await own.run('run --preset one --save-preset four --no-history');
  await own.run('run fill --variant cpu-naive --no-history');
  for (const words of [
    'preset copy one two',
    'preset rename two three',
    'preset export three three.json',
    'preset delete three',
    'preset import three.json',
    'preset delete one',
    'preset rename four zero',
  ])
    expect((await own.run(words)).status, words).toBe(0);
  expect((await own.json('list')).presets.filter(({ builtIn }) => !builtIn)).toMatchObject([
    { name: 'zero', title: 'My darts', description: 'why' },
    { name: 'three', request: { params: { samples: 77 } } },
  ]);
  const [{ id, title }, ...others] = await own.json('history');
  expect([title, others]).toEqual(['My darts', []]);
  await own.run(`history edit ${id} --notes later`);
  expect(await own.json(`history show ${id}`)).toMatchObject({ title, notes: 'later' });
  await own.run(`history delete ${id}`);
  expect(await own.json('history')).toEqual([]);
});

describeUnless(!existsSync('/dev/full') && 'There is no /dev/full.', 'output that fails', () => {
  const within = (script) => testCli({ command: ['sh', '-c', script, process.execPath, CLI] });
  const FULL = 'Could not write to standard output: the disk is full.\n';

  it('costs neither the snapshot nor a preset', async () => {
    const full = within('"$0" "$@" >/dev/full');
    expect(
      await full.run('run fill --variant cpu-naive --out kept --save-preset mine'),
    ).toMatchObject({ status: 2, stderr: FULL });
    expect(snapshotAt(path.join(full.cwd, 'kept')).runs[0].status).toBe('ok');
    expect(await full.run('preset delete mine')).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/"mine" was not deleted/),
    });
    expect(readdirSync(path.join(full.home, 'presets'))).toHaveLength(1);
  });

  it('at a limit on the size of files leaves the old one', async () => {
    const limited = within('echo old >old; ulimit -f 2; "$0" "$@"; echo "$? $(cat old)"');
    const { stdout, stderr } = await limited.run(
      'export --format html --out old',
      recordingFile('textbook-pi'),
    );
    expect([stdout, stderr]).toEqual(['2 old\n', expect.stringMatching(/larger than is allowed/)]);
  });
});

describeUnless(whyNoProc, 'a long run', () => {
  async function underWay() {
    const own = testCli();
    const running = own.start(
      'run fill --size 10500 --variant flat --device cpu --block 1 --grid 30000x60000 --json',
    );
    await expect.poll(() => residentBytes(engineOf(own.home))).toBeGreaterThan(4e8);
    return { ...running, home: own.home };
  }

  it('ends with 130 and what it has on Ctrl-C, which reaches every process', async () => {
    const { done, home } = await underWay();
    for (const pid of processesOf(home)) process.kill(pid, 'SIGINT');
    const { status, stdout } = await done;
    expect([status, JSON.parse(stdout).runs[0].status, processesOf(home)]).toEqual([
      130,
      'cancelled',
      [],
    ]);
  });

  it('leaves no engine behind when it is killed', async () => {
    const { child, home } = await underWay();
    child.kill('SIGKILL');
    await expect.poll(() => processesOf(home)).toEqual([]);
  });
});
