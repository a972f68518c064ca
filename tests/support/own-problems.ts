/** Problems as a teacher would write them. The same tests run on the emulator and on a GPU. */
import assert from 'node:assert/strict';
import { unpackTile } from '#common/model/tile';
import { philox } from '#common/views/pictures/philox';
import { readProblemFolder } from '../../electron/host/disk/problem-folder';
import { codes } from './lab';

export const SAXPY = 'tests/problems/saxpy';

export const array = (name, type, role, more = {}) => ({ name, type, role, shape: ['n'], ...more });

/** One thread for each `i` below n does `body`. */
export const kernelWith = (parameters, body) => `__global__ void work(${parameters}) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  ${body}
}`;

export const problemWith = (arrays, reference, more = {}) => ({
  format: 'warpscope-problem',
  version: 1,
  name: 'work',
  params: { n: { type: 'int32', default: 301 } },
  kernel: 'work',
  arguments: [...arrays, 'n'],
  domain: ['n'],
  files: { 'reference.cu': reference },
  ...more,
});

const wordOf = (stream, index) => philox([index >>> 2, 0, stream, 0], [1, 0])[index % 4];
const valuesOf = (run) => [...unpackTile(run.picture).value];

const CPP = {
  int32: 'int',
  uint32: 'unsigned',
  uint8: 'unsigned char',
  int64: 'long long',
  float32: 'float',
  float64: 'double',
};

export function ownProblemTests(it, lab) {
  const solve = async (problem, source, params = {}, options = {}) =>
    (
      await lab.snapshot(
        { problem, params, kernel: { source }, variants: ['custom'] },
        { trustKernel: true, untimed: true, pictured: true, ...options },
      )
    ).runs[0];
  const expectOk = (run) => assert.equal(run.status, 'ok', JSON.stringify(run.findings));

  it('changes an inout array from the same start in every pass, also when timed', async () => {
    const problem = await readProblemFolder(SAXPY);
    const [source, params] = [problem.files['reference.cu'], { n: 5, alpha: -0.5 }];
    const run = await solve(problem, source, params, { untimed: false, budgetSeconds: 2 });
    expectOk(run);
    const unit = (stream, index) => (wordOf(stream, index) >>> 8) / 2 ** 24;
    assert.deepEqual(
      valuesOf(run),
      [0, 1, 2, 3, 4].map((index) => Math.fround(unit(2, index) - 0.5 * unit(1, index))),
    );
    assert.equal(run.timing !== undefined, run.ranOn === 'gpu');
    const untouched = await solve(problem, problem.files['starter.cu'], params);
    assert.match(untouched.findings[0].message, /^5 cells are wrong. The first, at y\[0\]/);
  });

  for (const [type, cell] of Object.entries(CPP)) {
    it(`draws, checks and pictures cells of ${type}`, async () => {
      const parameters = `const ${cell}* x, ${cell}* y, int n`;
      const copy = kernelWith(parameters, 'y[i] = x[i];');
      const problem = problemWith([array('x', type, 'in'), array('y', type, 'out')], copy);
      const run = await solve(problem, copy);
      expectOk(run);
      const cellFrom = (word) =>
        type === 'uint8' ? word >>> 24 : (word >>> 8) / (type.startsWith('float') ? 2 ** 24 : 1);
      assert.deepEqual(
        valuesOf(run),
        Array.from({ length: 301 }, (_, index) => cellFrom(wordOf(1, index))),
      );

      const wrong = await solve(problem, kernelWith(parameters, 'y[i] = x[i] + (i == 300);'));
      assert.deepEqual([wrong.status, wrong.result.wrong], ['wrong', 1]);
      assert.equal(unpackTile(wrong.picture).error[300], 1);
      const changing = kernelWith(parameters, `y[i] = x[i]; if (i == 300) ((${cell}*)x)[i] += 1;`);
      assert.ok(codes(await solve(problem, changing)).includes('input-modified'));
      const past = kernelWith(parameters, 'y[i] = x[i]; if (i == 0) y[n] = 1;');
      assert.ok(codes(await solve(problem, past)).includes('out-of-bounds'));
    });
  }

  it('draws integers from both ends of a range, and low ones more often with a skew', async () => {
    const copy = kernelWith('const int* x, int* y, int n', 'y[i] = x[i];');
    const drawn = async (more) =>
      valuesOf(
        await solve(
          problemWith([array('x', 'int32', 'in', more), array('y', 'int32', 'out')], copy),
          copy,
        ),
      );
    assert.deepEqual([...new Set(await drawn({ range: [-2, 'n - 300'] }))].sort(), [-1, -2, 0, 1]);
    const zeros = (await drawn({ range: [0, 15], skew: 4 })).filter((cell) => cell === 0).length;
    assert.ok(zeros > 120 && zeros < 180, `Half of 301 should be 0, and ${zeros} are`);
  });

  it('tells 64-bit sums apart that one double stands for', async () => {
    const sum = (first) =>
      kernelWith(
        'unsigned long long* total, int n',
        `atomicAdd(total, i ? 1ull << 52 : ${first});`,
      );
    const problem = problemWith([array('total', 'int64', 'sum', { shape: [1] })], sum(0));
    expectOk(await solve(problem, sum(0)));
    assert.equal((await solve(problem, sum(1))).status, 'wrong');
  });

  it('allows a cell the absolute tolerance plus the relative, and no more', async () => {
    const giving = (value) => kernelWith('double* y, int n', `y[i] = ${value};`);
    const problem = problemWith([array('y', 'float64', 'out')], giving(100), {
      tolerance: { absolute: 'n / 602', relative: 0.01 },
    });
    const statuses = [];
    for (const value of [98.4, 98.6, 101.4, 101.6, 'nan("")'])
      statuses.push((await solve(problem, giving(value))).status);
    assert.deepEqual(statuses, ['wrong', 'ok', 'ok', 'wrong', 'wrong']);
  });

  it('checks every result, and pictures the one at fault', async () => {
    const both = (bin) =>
      kernelWith('int* y, int* bins, int n', `y[i] = i; atomicAdd(&bins[${bin}], 1);`);
    const arrays = [array('y', 'int32', 'out'), array('bins', 'int32', 'sum', { shape: [2, 2] })];
    const run = await solve(problemWith(arrays, both('i % 4')), both('i % 3'));
    assert.match(run.findings[0].message, /at row 0, column 0 of bins, holds 101 and not 76/);
    assert.deepEqual(valuesOf(run), [101, 100, 100, 0]);
  });

  it('is not fooled by a right answer that looks like unwritten memory', async () => {
    const [right, idle] = ['y[i] = -1;', ''].map((body) => kernelWith('int* y, int n', body));
    const problem = problemWith([array('y', 'int32', 'out')], right);
    expectOk(await solve(problem, right));
    assert.equal((await solve(problem, idle)).status, 'wrong');
  });

  it("launches the reference in its own way, whatever the solution's launch", async () => {
    const problem = problemWith(
      [array('y', 'int32', 'out')],
      kernelWith('int* y, int n', 'y[i] = i;'),
    );
    const striding = `__global__ void work(int* y, int n) {
      for (int i = threadIdx.x; i < n; i += blockDim.x) y[i] = i;
    }`;
    expectOk(await solve(problem, striding, { block: 32, grid: 1 }));
  });

  it("keeps a problem apart from one of Warpscope's own with the same name", async () => {
    const source = kernelWith('int* y, int n', 'y[i] = i;');
    const run = await solve(
      problemWith([array('y', 'int32', 'out')], source, { name: 'fill' }),
      source,
    );
    assert.deepEqual([run.experiment, run.status, run.result.checksum], ['fill', 'ok', 45_150]);
  });

  it('blames a reference that does not compile or leaves a cell out, and not the solution', async () => {
    const right = kernelWith('int* y, int n', 'y[i] = i;');
    for (const [body, message] of [
      ['y[i] = j;', /reference.cu does not compile. Line 4/],
      ['if (i != 7) y[i] = i;', /reference.cu leaves cells of y unwritten/],
    ]) {
      const problem = problemWith([array('y', 'int32', 'out')], kernelWith('int* y, int n', body));
      const { status, findings } = await solve(problem, right);
      assert.deepEqual([status, findings[0].code], ['failed', 'bad-reference']);
      assert.match(findings[0].message, message);
    }
  });

  it('says which parameters a kernel must have, and lets it leave out a const', async () => {
    const problem = await readProblemFolder(SAXPY);
    const source = problem.files['reference.cu'];
    expectOk(await solve(problem, source.replace('const float* x', 'float* __restrict__ x')));
    for (const [from, to] of [
      ['float alpha, int n', 'int n, float alpha'],
      ['float alpha', 'double alpha'],
      ['const float* x', 'const int* x'],
    ]) {
      const { findings } = await solve(problem, `\n${source.replace(from, to)}`);
      assert.equal(
        findings[0].message,
        'Line 2: The kernel must be declared as __global__ void saxpy(const float* x, float* y, float alpha, int n)',
      );
    }
  });

  it('runs none of its code until it is trusted', async () => {
    const { runs } = await lab.snapshot({ problem: await readProblemFolder(SAXPY) });
    assert.deepEqual(
      runs.map((run) => [run.variant, run.status, ...codes(run)]),
      [['reference', 'skipped', 'untrusted-kernel']],
    );
  });
}
