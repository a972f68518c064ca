/** Cases that must hold in a replay and on a GPU alike. Each takes a testLab. */
import assert from 'node:assert/strict';
import { CellState, unpackTile } from '#common/model/tile';
import { expectedVariants } from './expected-variants';
import { codes } from './lab';

/** Every one of the runs is right. Returns them. */
export function allRight(runs) {
  assert.ok(runs.length > 0, 'nothing ran');
  for (const run of runs)
    assert.equal(run.status, 'ok', `${run.variant} ${JSON.stringify([run.params, run.findings])}`);
  return runs;
}

/** Each variant that the lab's device must have, or each such one that is `wanted`, is right. */
export const checkAll = async (lab, experiment, params, wanted = undefined) =>
  allRight(await lab.check(experiment, params, await expectedVariants(lab, experiment, wanted)));

function only([run, ...others], status, code) {
  assert.equal(others.length, 0);
  assert.equal(run.status, status, JSON.stringify(run.findings));
  assert.ok(codes(run).includes(code), codes(run).join());
  assert.equal(run.timing, undefined);
  return run;
}

async function isFixedByOneClick(lab, run) {
  const { fix } = run.findings.find(({ severity }) => severity === 'error');
  allRight(await lab.check(run.experiment, { ...run.params, ...fix.params }, [run.variant]));
}

/** These answers were worked out with other implementations of Philox. */
export const KNOWN_ANSWERS = {
  async 'pi has 7,856 hits in 10,000 samples and 785,428 in a million'(lab) {
    for (const [samples, hits] of [
      [1e4, 7856],
      [1e6, 785_428],
    ]) {
      const variants = ['cpu-naive', 'cpu-tuned', 'naive', 'tuned', 'library'];
      for (const { result } of await checkAll(lab, 'pi', { samples }, variants))
        assert.equal(result.hits, hits);
    }
  },
  async "pi's hits do not change with the launch shape"(lab) {
    for (const [block, grid] of [
      ['1', 'auto'],
      ['7x9', 'auto'],
      ['32x32', '4x3'],
      ['100', '10x10'],
      ['1024', '50'],
    ]) {
      const [run] = allRight(await lab.check('pi', { samples: 1e4, block, grid }, ['naive']));
      assert.deepEqual([run.result.hits, run.result.drawn], [7856, 1e4]);
    }
  },
  async 'integer sums have their exact checksums'(lab) {
    for (const [params, checksum] of [
      [{ rows: 1, cols: 100 }, 1_672_329_055],
      [{ size: 1000 }, 16_778_480_113_108],
    ]) {
      for (const { result } of await checkAll(lab, 'add', params))
        assert.equal(result.checksum, checksum);
    }
  },
  async 'a product with m, n and k all different has its checksum'(lab) {
    for (const { result } of await checkAll(lab, 'matmul', { m: 300, n: 200, k: 100 })) {
      assert.ok(Math.abs(result.checksum / 1_511_125.03 - 1) < 1e-6, String(result.checksum));
    }
  },
  async 'a matrix holds the top 24 bits of stream 1'(lab) {
    const words = [0x07071c12, 0x428264b6, 0x3909104b, 0x6da2bda2, 0x3b539b4f, 0xf04a5080];
    const variants = await expectedVariants(lab, 'transfer');
    for (const { picture } of allRight(
      await lab.time('transfer', { rows: 1, cols: 6 }, variants),
    )) {
      assert.deepEqual(
        [...unpackTile(picture).value],
        words.map((word) => (word >>> 8) / 2 ** 24),
      );
    }
  },
};

export const MISTAKES = {
  async 'a block shaped like the data is refused'(lab) {
    const run = only(
      await lab.time('fill', { rows: 33, cols: 32, block: '32x33', grid: 1 }, ['naive']),
      'refused',
      'block-too-large',
    );
    assert.match(run.findings[0].message, /1,056 threads.*1,024/);
    await isFixedByOneClick(lab, run);
  },
  async 'a grid rounded down leaves two stripes'(lab) {
    const run = only(
      await lab.time('matmul', { size: 1000, block: '32x32', grid: '31x31' }, ['naive']),
      'wrong',
      'grid-too-small',
    );
    assert.equal(run.result.unwritten, 15_936);
    const {
      state,
      window: { width, height, rowStep, colStep },
    } = unpackTile(run.picture);
    state.forEach((cell, point) => {
      const [row, col] = [Math.floor(point / width), point % width];
      const reachesStripe =
        Math.min((row + 1) * rowStep, 1000) > 992 || Math.min((col + 1) * colStep, 1000) > 992;
      assert.equal(cell, reachesStripe ? CellState.unwritten : CellState.right);
    });
    assert.ok(height > 100);
  },
  async 'a missing bounds check is caught, and the engine survives'(lab) {
    const run = only(
      await lab.time('fill', { block: '16x16', guard: false }, ['flat']),
      'wrong',
      'out-of-bounds',
    );
    assert.match(run.findings[0].message, /writes grid\[100\] on line 12, but grid has 100/);
    await isFixedByOneClick(lab, run);
  },
  async 'surplus threads bias pi'(lab) {
    const run = only(
      await lab.time('pi', { samples: 1e4, block: 1024, guard: false }, ['naive']),
      'wrong',
      'extra-samples',
    );
    assert.deepEqual(
      [run.result.drawn, run.result.hits, run.result.estimate],
      [10_240, 8047, 3.2188],
    );
    assert.match(run.findings[0].message, /outside the 95% band/);
    await isFixedByOneClick(lab, run);
  },
  async 'a 2D kernel on a 1D launch writes one row'(lab) {
    const run = only(
      await lab.time('fill', { size: 64, block: 64, grid: 1 }, ['naive']),
      'wrong',
      'grid-too-small',
    );
    assert.equal(run.result.unwritten, 4032);
    assert.equal(unpackTile(run.picture).state.lastIndexOf(CellState.right), 63);
    await isFixedByOneClick(lab, run);
  },
  async 'a grid taller than 65,535 works as auto, and is refused when typed'(lab) {
    const tall = { rows: 70_000, cols: 3, block: '4x1' };
    allRight(await lab.check('fill', tall, ['naive', 'flat']));
    await isFixedByOneClick(
      lab,
      only(
        await lab.check('fill', { ...tall, grid: '1x70000' }, ['flat']),
        'refused',
        'grid-too-large',
      ),
    );
  },
  async 'a sum of 100,000 terms is not rejected for its rounding'(lab) {
    for (const range of ['0,1', '-1,1', '0.999,1'])
      await checkAll(lab, 'matmul', { m: 9, n: 13, k: 100_000, range });
  },
  async 'each cell is traced to the thread that wrote it'(lab) {
    const [run] = allRight(await lab.time('fill', { rows: 10, cols: 20, block: '8x4' }, ['naive']));
    const { block, thread, sm } = unpackTile(run.picture).writers;
    block.forEach((id, cell) => {
      const [row, col] = [Math.floor(cell / 20), cell % 20];
      assert.deepEqual(
        [id, thread[cell]],
        [(row >> 2) * 3 + (col >> 3), (row % 4) * 8 + (col % 8)],
      );
      assert.equal(sm[cell] >= 0, run.ranOn === 'gpu');
    });
    assert.deepEqual(run.rowTable.slice(0, 3), [0, 80, 160]);
  },
};

const matrices = (sizes, ...settings) =>
  sizes.flatMap(([rows, cols]) => settings.map((setting) => ({ rows, cols, ...setting })));
const SMALL = [
  [1, 1],
  [33, 33],
  [7, 1031],
  [515, 3],
];

/** One, odd and non-square sizes, with every option. */
export const SMALL_SIZES = {
  fill: matrices(SMALL, { value: 3 }, { value: -1, block: '32x3' }),
  transfer: matrices(SMALL, { direction: 'to-device' }, { direction: 'to-host', range: '-5,5' }),
  pi: [1, 2, 511, 10_001].map((samples) => ({ samples, seed: '18446744073709551615' })),
  matmul: [
    [1, 1, 1],
    [33, 33, 33],
    [130, 260, 20],
    [129, 3, 257],
    [2, 132, 7],
  ].flatMap(([m, n, k]) => [
    { m, n, k },
    { m, n, k, range: '-1,1', block: '8x8' },
  ]),
  add: matrices(
    SMALL,
    { type: 'int32' },
    { type: 'float32', memset: true, range: '-1,1' },
    { memory: 'managed', block: '16x16' },
    { memory: 'prefetched', type: 'float32' },
  ),
};

/** Goes on until it is stopped, and uses no memory to speak of. */
export const ENDLESS = { experiment: 'pi', params: { samples: 1e12 }, variants: ['naive'] };

/** What every drill ends with. */
export async function runsRight(lab) {
  const [{ result }] = allRight(await lab.check('pi', { samples: 1e4 }, ['naive']));
  assert.equal(result.hits, 7856);
}
