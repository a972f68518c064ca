/** Every launch that matmul's rule can choose on any card, and staged copies of odd lengths. */
import assert from 'node:assert/strict';
import { after, it } from 'node:test';
import { unpackTile } from '#common/model/tile';
import { allRight } from '../support/cases';
import { expectedVariants } from '../support/expected-variants';
import { TEST_ADDON, testLab } from '../support/lab';

/** Whole and ragged tiles, rows on and off 16-byte boundaries, and parts that get no step. */
const SHAPES = [
  [129, 132, 330],
  [131, 133, 67],
  [1, 70, 1100],
  [70, 1, 1100],
];

export function launches(lab) {
  const forced = testLab('gpu', { WARPSCOPE_ADDON: TEST_ADDON });
  after(() => forced.stop());

  for (const [m, n, k] of SHAPES) {
    it(`every launch is right for m=${m} n=${n} k=${k}`, async () => {
      const kernels = await expectedVariants(forced, 'matmul', ['tuned', 'mma', 'tensor']);
      const variants = (await forced.describe()).variants
        .map(({ name }) => name)
        .filter((name) => {
          const [, kernel, rows, cols] = /^test-(\w+)-(\d+)x(\d+)-/.exec(name) ?? [];
          const suits = (rows === '1') === (m === 1) && (cols === '1') === (n === 1);
          return kernels.includes(kernel) && suits;
        });
      allRight(await forced.check('matmul', { m, n, k, range: '-1,1' }, variants));
    });
  }

  it('a sum in parts has the same bits each time, and names a block of its launch as the writer', async () => {
    const params = { m: 40, n: 50, k: 5000, range: '-1,1' };
    const request = { experiment: 'matmul', params, variants: ['tuned'] };
    const [first] = allRight(await lab.check('matmul', params, ['tuned']));
    const [again] = allRight(await lab.check('matmul', params, ['tuned']));
    assert.ok(first.launch.grid[1] > Math.ceil(params.m / 16), 'k is in parts');
    assert.deepEqual(again.result, first.result);

    const window = { row: 0, col: 0, rowStep: 1, colStep: 1, height: params.m, width: params.n };
    const { writers } = unpackTile(await lab.tile(request, window));
    const blocks = first.launch.grid[0] * first.launch.grid[1];
    assert.ok(writers.block.every((block) => block >= 0 && block < blocks));
  });

  for (const direction of ['to-device', 'to-host']) {
    it(`staging is right ${direction} for one chunk, a ragged one, and more than the ring holds`, async () => {
      for (const [rows, cols] of [
        [257, 257],
        [70_001, 3],
        [3001, 3001],
      ])
        allRight(await lab.check('transfer', { rows, cols, direction }, ['tuned']));
    });
  }
}
