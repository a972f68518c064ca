import { readFileSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import Ajv from 'ajv';
import { describe, expect, it } from 'vitest';
import { testCli } from '../support/cli';
import { TEST_ADDON } from '../support/lab';
import { describeUnless } from '../support/needs';
import { engineOf, lackOfProc, processesOf, residentBytes } from '../support/processes';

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
  await own.run('run pi --samples 77 --variant cpu-naive --save-preset one --title', 'My darts');
  await own.run('run fill --variant cpu-naive --no-history');
  for (const words of [
    'preset copy one two',
    'preset rename two three',
    'preset export three three.json',
    'preset delete three',
    'preset import three.json',
    'preset delete one',
  ])
    expect((await own.run(words)).status, words).toBe(0);
  expect((await own.json('list')).presets.filter(({ builtIn }) => !builtIn)).toMatchObject([
    { name: 'three', request: { params: { samples: 77 } } },
  ]);
  const [{ id, title }, ...others] = await own.json('history');
  expect([title, others]).toEqual(['My darts', []]);
  await own.run(`history edit ${id} --notes later`);
  expect(await own.json(`history show ${id}`)).toMatchObject({ title, notes: 'later' });
  await own.run(`history delete ${id}`);
  expect(await own.json('history')).toEqual([]);
});

describeUnless(lackOfProc, 'a long run', () => {
  async function underWay() {
    const own = testCli();
    const running = own.start(
      'run fill --size 12000 --variant flat --device cpu --block 1 --grid 1000000x60000 --json',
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
