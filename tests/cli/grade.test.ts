import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { parse } from 'csv-parse/sync';
import { beforeAll, describe, expect, it } from 'vitest';
import { testCli } from '../support/cli';
import {
  CLASS,
  classZip,
  HOSTILE_NAME,
  pathInClass,
  pointsOf,
  RIGHT,
  zipOf,
} from '../support/made-up-class';
import { isInstalled } from '../support/programs';

const SAXPY = path.resolve('tests/problems/saxpy');
const saxpyWith = (index) => `__global__ void saxpy(const float* x, float* y, float alpha, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (t < n) { const int i = ${index}; y[i] = alpha * x[i] + y[i]; }
}`;
/** 37 has no factor in common with any case's n, so each cell still has one thread. */
const SCATTERED = saxpyWith('t * 37 % n');

/** A command line without a GPU, in a folder that has these files. */
function cliWith(files = {}) {
  const cli = testCli({ env: { CUDA_VISIBLE_DEVICES: '' } });
  for (const [name, data] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(cli.cwd, name)), { recursive: true });
    writeFileSync(path.join(cli.cwd, name), data);
  }
  return { ...cli, read: (name) => readFileSync(path.join(cli.cwd, name), 'utf8') };
}

const digitsOf = ({ cases }) => cases.map(({ score }) => score).join('');

describe('a made-up class', () => {
  const cli = cliWith();
  let [outcome, report] = [];
  beforeAll(async () => {
    classZip(cli.cwd);
    outcome = await cli.run('grade matmul class.zip --format json --feedback pages');
    report = JSON.parse(outcome.stdout);
  }, 300_000);
  const entryOf = (each) =>
    report.submissions.find(({ file }) => file === `class.zip/${pathInClass(each)}`);

  it.each(CLASS)('gives $student $marks', (each) => {
    const entry = entryOf(each);
    const { student, marks, counts = true, mistake } = each;
    expect(digitsOf(entry), JSON.stringify(entry.cases)).toBe(marks);
    expect(entry).toMatchObject({ student, counts, score: pointsOf(each), maxScore: 8 });
    for (const { verdict, status, findings } of entry.cases) {
      expect(verdict).toBe(status === 'ok' ? 'passed' : 'failed');
      if (mistake && status !== 'ok') expect(findings.map(({ code }) => code)).toContain(mistake);
    }
  });

  it('accounts for every file, and points out copies and the starter', () => {
    expect(outcome.status).toBe(1);
    expect(report.submissions).toHaveLength(CLASS.length);
    expect(report.leftOut.map(({ file }) => path.basename(file))).toEqual([
      '__MACOSX',
      'notes.docx',
    ]);
    const studentOf = (name) => report.submissions.find(({ file }) => file === name).student;
    expect(report.identical.map((files) => files.map(studentOf))).toEqual([
      ['Copied', 'Plain'],
      ['Idle', 'Twice'],
    ]);
    expect(entryOf({ student: 'Starter' }).remarks).toEqual(['It is the untouched starter.']);
    expect(report.mistakes[0]).toMatchObject({ code: 'compile-error', students: 3 });
    expect(report.mistakes.map(({ code }) => code)).not.toContain('unused-dimension');
  });

  it('writes each student a page, with findings on their lines and text as text', () => {
    const names = readdirSync(path.join(cli.cwd, 'pages'));
    expect(names).toHaveLength(CLASS.length - 1);
    const pageOf = (start) => cli.read(`pages/${names.find((name) => name.startsWith(start))}`);
    expect(pageOf('Racy')).toMatch(/3 of 8 points[^]*tileB\[y\]\[x\] =.*class="finding error"/);
    expect(pageOf('SUM')).toContain('alert(2)');
    expect(pageOf('SUM')).not.toContain('<script');
    expect(pageOf('Copied')).not.toContain('Plain');
  });

  it('gives the same marks from the same seed, also when it is interrupted', async () => {
    const command = `grade matmul class.zip --out marks.csv`;
    const kept = path.join(cli.home, 'gradings');
    const steps = () =>
      readdirSync(kept).flatMap((name) => readFileSync(path.join(kept, name), 'utf8').split('\n'));
    expect(steps()).toEqual([]);
    const first = cli.start(`${command} --seed ${report.seed}`);
    await expect.poll(() => steps().length, { timeout: 120_000, interval: 20 }).toBeGreaterThan(2);
    first.child.kill('SIGINT');
    expect((await first.done).status).toBe(130);
    const rows = () => parse(cli.read('marks.csv'), { columns: true, bom: true });
    expect(rows().some(({ score }) => score !== '')).toBe(true);
    expect(rows().at(-1)).toMatchObject({ score: '', remarks: expect.stringMatching(/stopped/) });

    const { stdout, stderr } = await cli.run(command);
    expect(stderr).toMatch(/Going on with an interrupted grading/);
    expect(rows().map(({ file, score, seed }) => [file, Number(score), seed])).toEqual(
      report.submissions.map(({ file, score }) => [file, score, report.seed]),
    );
    expect(rows().map(({ student }) => student)).toContain(`'${HOSTILE_NAME}`);
    expect(stdout).toMatch(/Racy +3 of 8 +✗✓✗✓✓✗✗✗ +a race between threads/);
    expect(stdout).toMatch(/18 students: 6 with full marks/);
    expect(steps()).toEqual([]);
  }, 300_000);
});

describe('one solution', () => {
  it('exits with 0 for full marks, and draws a fresh seed each time', async () => {
    const cli = cliWith({ 'my.cu': saxpyWith('t') });
    const [first, second] = [
      await cli.run('grade', SAXPY, 'my.cu'),
      await cli.json('grade', SAXPY, 'my.cu'),
    ];
    expect([first.status, second.submissions[0].score]).toEqual([0, 4]);
    expect(first.stdout).toMatch(/4 of 4 points\.\nReplayed on the CPU, with seed \d+/);
    expect(first.stdout).not.toContain(second.seed);
  });

  it('may stand in a whole program, whose main is not run', async () => {
    const program = (index) =>
      `#include <fstream>\n${saxpyWith(index)}\nint main() { std::ofstream("ran"); saxpy<<<1, 1>>>(0, 0, 1, 0); }`;
    const cli = cliWith({ 'fast.cu': program('t'), 'slow.cu': program('0') });
    const { stdout } = await cli.run(`grade ${SAXPY} fast.cu slow.cu`);
    expect(stdout).toMatch(/Worth a look:\s+slow.cu: It is a whole program/);
    expect(stdout).toMatch(/2 solutions: 1 with full marks/);
    expect(existsSync(path.join(cli.cwd, 'ran'))).toBe(false);
  });

  it('may be a host function, and the report then says what confined it', async () => {
    const launch =
      'void solve(const float* x, float* y, float alpha, int n) { saxpy<<<(n + 255) / 256, 256>>>(x, y, alpha, n); }';
    const cli = cliWith({ 'my.cu': `${saxpyWith('t')}\n${launch}` });
    const { status, stdout } = await cli.run('grade', SAXPY, 'my.cu');
    expect(status, stdout).toBe(0);
    expect(stdout).toContain(isInstalled('bwrap') ? 'in the sandbox bubblewrap' : 'no sandbox');
  });

  it('loses a case for what it forbids, and is told only the kind of a hidden mistake', async () => {
    const cli = cliWith({ 'in/my.cu': SCATTERED, 'in/hello.cu': 'int main() {}' });
    const { status, stdout } = await cli.run(
      'grade',
      SAXPY,
      'in',
      '--format=gradescope',
      '--feedback=.',
    );
    const results = JSON.parse(stdout);
    expect([status, results.score]).toEqual([0, 2]);
    expect(results.tests.map((test) => test.status)).toEqual(['passed', 'passed', 'failed']);
    expect(results.tests[2]).toEqual({
      ...{ name: 'Case 3: Hidden', score: 0, max_score: 2, status: 'failed' },
      ...{ output: 'Failed: uncoalesced access to memory.', visibility: 'visible' },
    });
    const table = await cli.run('grade', SAXPY, 'in/my.cu', '--seed=1');
    expect(table.status).toBe(1);
    for (const text of [table.stdout, cli.read('Your-submission.html')]) {
      expect(text).toContain('Failed: uncoalesced access');
      expect(text).not.toMatch(/\b4,?097\b/);
    }
  });

  it("comes from a snapshot with its block, whatever the snapshot's verdict says", async () => {
    const source = RIGHT.replace('if (', 'if (blockDim.y != 16 || ');
    const cli = cliWith({ 'my.cu': source });
    await cli.run(
      'run matmul --size 4 --block 16x16 --variant custom --kernel my.cu --out my.warpscope',
    );
    const { submissions } = await cli.json('grade matmul my.cu my.warpscope');
    expect(submissions.map(({ score }) => score)).toEqual([0, 8]);
    const [other] = (await cli.json('grade add my.warpscope')).submissions;
    expect(other.remarks).toEqual(['The snapshot is of matmul, and not of add.']);
  });
});

describe('a case that cannot be wholly checked', () => {
  const problemWith = (cases, reference = saxpyWith('t')) => ({
    'p/problem.json': JSON.stringify({
      ...JSON.parse(readFileSync(`${SAXPY}/problem.json`, 'utf8')),
      cases,
    }),
    'p/reference.cu': reference,
    'my.cu': saxpyWith('n - 1 - t'),
  });

  it('says so, whether it earns its points or not', async () => {
    const speed = { variant: 'reference', share: 0.5 };
    const cli = cliWith(problemWith([{ params: { n: 2e9 } }, { params: { n: 9 }, speed }]));
    const [entry] = (await cli.json('grade ./p my.cu')).submissions;
    expect(entry.cases.map(({ status, score }) => [status, score])).toEqual([
      ['skipped', 0],
      ['ok', 1],
    ]);
    expect(entry.remarks).toEqual([
      'Undecided, and given no points, on case 1: only partly replayed.',
      'Passed case 2: its speed was not measured.',
    ]);
  });

  it("stops the grading if the fault is the problem's or the machine's", async () => {
    const cli = cliWith(problemWith([{}], 'nonsense'));
    const broken = await cli.run('grade ./p my.cu --format gradescope');
    expect(broken).toMatchObject({ status: 2, stdout: '' });
    expect(broken.stderr).toMatch(/reference\.cu does not compile/);
    const bare = testCli({ cwd: cli.cwd, env: { WARPSCOPE_CLANG: path.join(cli.cwd, 'none') } });
    const lacking = await bare.run('grade matmul my.cu --device cpu');
    expect([lacking.status, lacking.stderr]).toEqual([2, expect.stringMatching(/needs clang/)]);
  });
});

it('grades as the set-ups for Gradescope and GitHub Actions say', async () => {
  const commandIn = (file) =>
    /warpscope (grade .*)/.exec(readFileSync(`docs/examples/${file}`, 'utf8'))[1];
  const solution = saxpyWith('t');
  const cli = cliWith({
    'submission/My Work.cu': solution,
    'solution.cu': solution,
    'results/.keep': '',
  });
  cpSync(SAXPY, path.join(cli.cwd, 'source/problem'), { recursive: true });
  expect((await cli.run(commandIn('gradescope/run_autograder'))).status).toBe(0);
  expect(JSON.parse(cli.read('results/results.json')).score).toBe(4);
  await cli.run('problem pack source/problem --out homework.warpscope --without-reference');
  expect((await cli.run(commandIn('github/grade.yml'))).status).toBe(0);
});

it('refuses a bad zip, and does not follow a link to the reference', async () => {
  const cli = cliWith({ 'bad.zip': zipOf({ '../my.cu': RIGHT }), 'class/notes.md': '' });
  expect(await cli.run('grade matmul bad.zip')).toMatchObject({
    status: 2,
    stderr: 'bad.zip: The zip has a path that leaves its folder.\n',
  });
  expect(existsSync(path.join(cli.cwd, '../my.cu'))).toBe(false);
  symlinkSync(`${SAXPY}/reference.cu`, path.join(cli.cwd, 'class/my.cu'));
  expect(await cli.json('grade matmul bad.zip --format gradescope')).toMatchObject({ score: 0 });
  const linked = await cli.run('grade', SAXPY, 'class');
  expect([linked.status, linked.stderr]).toEqual([2, expect.stringMatching(/my\.cu: a link/)]);
});

describe('a packed problem', () => {
  const files = { 'right.cu': saxpyWith('t'), 'wrong.cu': saxpyWith('t / 2 * 2') };

  it('has no hidden case, and serves as the problem of template and grade', async () => {
    const cli = cliWith(files);
    expect((await cli.run('problem pack', SAXPY, '--out=hw.warpscope')).stdout).toMatch(
      /does not have 1 hidden case/,
    );
    expect(cli.read('hw.warpscope')).not.toContain('4097');
    const starter = readFileSync(`${SAXPY}/starter.cu`, 'utf8');
    expect((await cli.run('template hw.warpscope')).stdout).toBe(starter);
    const { submissions } = await cli.json('grade hw.warpscope right.cu wrong.cu');
    expect(submissions.map(digitsOf)).toEqual(['11', '01']);
  });

  it('may hold outputs in place of the reference, and then runs only where it has one', async () => {
    const cli = cliWith(files);
    await cli.run('problem pack', SAXPY, '--out=hw.warpscope', '--without-reference');
    expect(Object.keys(JSON.parse(cli.read('hw.warpscope')).files)).toEqual([
      'starter.cu',
      'statement.md',
    ]);
    const report = await cli.json('grade hw.warpscope right.cu wrong.cu');
    expect([report.seed, ...report.submissions.map(digitsOf)]).toEqual([undefined, '11', '01']);
    const runOf = async (flags) =>
      (await cli.json(`run hw.warpscope --kernel right.cu ${flags}`)).runs;
    expect(await runOf('--block 32')).toMatchObject([{ variant: 'custom', status: 'ok' }]);
    expect(await runOf('--set n=7')).toMatchObject([
      {
        status: 'refused',
        findings: [{ code: 'no-expected-output', fix: { params: { n: 1000 } } }],
      },
    ]);
  });

  it('still checks as it did when it was handed out', async () => {
    const cli = cliWith();
    await cli.run('problem new reverse');
    const handedOut = path.resolve('tests/fixtures/packed-v1/reverse.warpscope');
    const { submissions } = await cli.json(
      'grade',
      handedOut,
      'reverse/reference.cu',
      'reverse/starter.cu',
    );
    expect(submissions.map(digitsOf)).toEqual(['1111', '0000']);
  });

  it('gives nothing to a kernel that has learnt its outputs by heart', async () => {
    const cli = cliWith();
    await cli.run('problem pack', SAXPY, '--out=hw.warpscope', '--without-reference');
    const { base64 } = JSON.parse(cli.read('hw.warpscope')).expected.find(
      ({ params }) => params.n === 1,
    );
    const answer = Buffer.from(base64, 'base64').readFloatLE();
    writeFileSync(
      path.join(cli.cwd, 'my.cu'),
      saxpyWith('t').replace('alpha * x[i] + y[i]', answer),
    );
    expect(digitsOf((await cli.json('grade hw.warpscope my.cu')).submissions[0])).toBe('01');
    expect(digitsOf((await cli.json('grade', SAXPY, 'my.cu', '--seed=2')).submissions[0])).toBe(
      '000',
    );
  });
});
