/** Kernels that a single pass would misjudge, in either direction. */
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { it } from 'node:test';
import { parse } from 'csv-parse/sync';
import { CellState, unpackTile } from '#common/model/tile';
import { allRight } from '../support/cases';
import { testCli } from '../support/cli';
import { edited, runOwn, template, tiled, WITHOUT_CLANG } from '../support/kernels';
import { codes } from '../support/lab';
import { withTensorCores } from './requirements';

const FOLDER = 'tests/kernels';

/** What the card alone can tell. The other rows' mistakes may leave a right answer. */
const FINDING_ON_A_GPU = {
  'drops-last-term.cu': 'wrong-cells',
  'rounds-to-half.cu': 'low-precision',
  'skips-when-done.cu': 'uninitialized-read',
  // Whether a block meets what an earlier one left is up to the card.
  'shared-not-zeroed.cu': 'uninitialized-read|data-race|wrong-hits',
  'changes-its-input.cu': 'input-modified',
  'plain-increment.cu': 'wrong-hits',
  'adds-into-output.cu': 'wrong-cells',
};

function isWrongBy([run], code, message = /./) {
  const story = JSON.stringify(run.findings);
  assert.deepEqual([run.status, run.timing], ['wrong', undefined], story);
  assert.match(codes(run)[0], new RegExp(`^(${code})$`), story);
  assert.match(run.findings[0].message, message);
  return run;
}

function isTimed(runs) {
  for (const run of allRight(runs)) assert.ok(run.timing.kernelMs.median > 0);
  return runs[0];
}

function fromTheTable() {
  const rows = parse(readFileSync(`${FOLDER}/cases.tsv`), { delimiter: '\t', columns: true });
  for (const { file, experiment, flags, status } of rows) {
    const run = async (name) => {
      const words = `run ${experiment} ${flags} --variant custom --device gpu --budget 2 --json --kernel`;
      return JSON.parse(
        (await testCli({ env: WITHOUT_CLANG }).run(words, `${process.cwd()}/${FOLDER}/${name}`))
          .stdout,
      ).runs;
    };
    const twin = file.replace('.cu', '.fixed.cu');
    if (status === 'ok') it(`${file} is right`, async () => void isTimed(await run(file)));
    if (FINDING_ON_A_GPU[file])
      it(`${file} is wrong`, async () => void isWrongBy(await run(file), FINDING_ON_A_GPU[file]));
    if (existsSync(`${FOLDER}/${twin}`))
      it(`${twin} is right`, async () => void isTimed(await run(twin)));
  }
}

const SPLIT_BY_ATOMICS = `
constexpr int BLOCK_X = 256, ITEMS_X = 1, ITEMS_Y = 1;
__global__ void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  __shared__ float total;
  if (threadIdx.x == 0) total = 0;
  __syncthreads();
  for (int p = threadIdx.x; p < k; p += BLOCK_X)
    atomicAdd(&total, a[size_t(blockIdx.y) * k + p] * b[size_t(p) * n + blockIdx.x]);
  __syncthreads();
  if (threadIdx.x == 0) c[blockIdx.y * n + blockIdx.x] = total;
}`;

const IN_TF32 = `
#include <mma.h>
using namespace nvcuda::wmma;
constexpr int BLOCK_X = 32, ITEMS_X = 16, ITEMS_Y = 16;
__global__ void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  fragment<matrix_a, 16, 16, 8, precision::tf32, row_major> left;
  fragment<matrix_b, 16, 16, 8, precision::tf32, row_major> right;
  fragment<accumulator, 16, 16, 8, float> sum;
  fill_fragment(sum, 0);
  for (int p = 0; p < k; p += 8) {
    load_matrix_sync(left, a + 16 * blockIdx.y * k + p, k);
    load_matrix_sync(right, b + p * n + 16 * blockIdx.x, n);
    for (float& x : left.x) x = __float_to_tf32(x);
    for (float& x : right.x) x = __float_to_tf32(x);
    mma_sync(sum, left, right, sum);
  }
  store_matrix_sync(c + 16 * blockIdx.y * n + 16 * blockIdx.x, sum, n, mem_row_major);
}`;

/** It goes wrong from its twelfth launch on, which is a timed one. */
const later = (statement) =>
  edited(
    `__device__ int launches;\n${template('add')}`,
    '  c[i] = a[i] + b[i];',
    `  if (i == 0 && ++launches >= 12) { ${statement} }\n  c[i] = a[i] + b[i];`,
  );

export function verdicts(lab) {
  fromTheTable();
  const judged = (experiment, source, params) => runOwn(lab, experiment, source, { params });

  it('a missing term shows in the longest sum, and in its heatmap', async () => {
    const source = edited(template('matmul'), 'int p = 0', 'int p = 1');
    const run = isWrongBy(
      await judged('matmul', source, { m: 2, n: 3, k: 2 ** 22 }),
      'wrong-cells',
    );
    assert.ok(unpackTile(run.picture).state.every((state) => state === CellState.wrong));
  });

  it('atomic additions may round differently in each pass', async () => {
    for (const range of ['0,1', '-1,1'])
      isTimed(await judged('matmul', SPLIT_BY_ATOMICS, { m: 9, n: 11, k: 100_000, range }));
  });

  it(
    'tensor cores in TF32 are told how many bits they keep',
    withTensorCores(lab, async () => {
      const runs = await judged('matmul', IN_TF32, { m: 64, n: 64, k: 4096 });
      isWrongBy(runs, 'low-precision', /only 11 of/);
    }),
  );

  it('a read past an input is caught even if it is multiplied by zero', async () => {
    const source = edited(tiled(), 'first + y < k && col < n ?', 'col < n ?');
    isWrongBy(await judged('matmul', source, { size: 100 }), 'uninitialized-read');
  });

  it('a timed pass is checked for what it writes, and for where', async () => {
    for (const statement of ['return;', 'const_cast<Cell*>(b)[1000]++;', 'c[-1] = 0;']) {
      const runs = await runOwn(lab, 'add', later(statement), {
        params: { size: 300 },
        variants: ['custom', 'naive'],
      });
      isWrongBy(runs, 'data-race', /a timed one was wrong/);
      isTimed(runs.slice(1));
    }
  });

  it('a changed input is mended for the next run, in each kind of memory', async () => {
    const source = readFileSync(`${FOLDER}/changes-its-input.cu`, 'utf8');
    for (const memory of ['explicit', 'managed', 'prefetched']) {
      const request = { params: { size: 300, memory }, variants: ['naive', 'custom', 'tuned'] };
      const [before, own, after] = await runOwn(lab, 'add', source, request);
      isWrongBy([own], 'input-modified', /its input a,/);
      isTimed([before, after]);
    }
  });

  it('red zones lie round inputs and counters too', async () => {
    const add = edited(template('add'), '  c[i]', '  const_cast<Cell*>(b)[-2] = 0;\n  c[i]');
    isWrongBy(await judged('add', add, { size: 50 }), 'out-of-bounds');
    for (const slot of [-1, 1, 2]) {
      const pi = edited(template('pi'), '  const float2', `  hits[${slot}] = 7;\n  const float2`);
      isWrongBy(await judged('pi', pi, { samples: 1000 }), 'out-of-bounds');
    }
  });

  it('a dart may fall either way only within rounding of the circle', async () => {
    const testing = (test) =>
      edited(template('pi'), 'fmaf(at.x, at.x, fmaf(at.y, at.y, -1.0f)) < 0', test);
    for (const test of [
      'sqrtf(at.x * at.x + at.y * at.y) <= 1',
      'hypot(1.0 * at.x, 1.0 * at.y) < 1',
    ])
      isTimed(await judged('pi', testing(test), { samples: 2e9 }));
    const wide = testing('at.x * at.x + at.y * at.y < 1.00001f');
    isWrongBy(await judged('pi', wide, { samples: 1e8 }), 'wrong-hits');
  });

  it('darts of its own are judged by statistics, which a bad generator fails', async () => {
    const source = readFileSync(`${FOLDER}/right-own-generator.cu`, 'utf8');
    const run = isTimed(await judged('pi', edited(source, '(seed, i,', '(clock64(), i,'), {}));
    assert.equal(run.result.check, 'statistical');
    isWrongBy(await judged('pi', edited(source, '(seed, i,', '(seed, i % 2,'), {}), 'wrong-hits');
  });
}
