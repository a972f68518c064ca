/** How matmul's tiles and parts follow from the shape and the card. Planning needs no GPU. */
import { createRequire } from 'node:module';
import path from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readRequest } from '#common/model/request';
import { APP } from '../support/lab';
import { nativeSpec } from '../../electron/engine/addon/native-spec';

const addon = createRequire(import.meta.url)(path.join(APP, 'warpscope.node'));

/** The tile of C, in rows and columns, that each of `tuned`'s blocks stands for. */
const TILES = {
  '128,1': [128, 128],
  '16,8': [64, 128],
  '8,16': [64, 64],
  '16,16': [32, 64],
  '8,32': [16, 32],
  '32,4': [128, 32],
  '4,32': [32, 128],
  '32,32': [1, 32],
  '128,2': [1, 128],
  '64,4': [4, 1],
  '8,64': [64, 1],
};

function planOf(variant, [m, n, k], sms) {
  const { params } = readRequest({ experiment: 'matmul', params: { m, n, k } });
  const { launch, footprint } = addon.inspect(
    nativeSpec({ experiment: 'matmul', variant, params, ranOn: 'gpu' }, addon.variants()),
    sms,
  );
  const tile = variant === 'tuned' ? TILES[launch.block.join()] : [128, 128];
  const blocks = launch.grid[0] * launch.grid[1];
  const parts = blocks / (Math.ceil(m / tile[0]) * Math.ceil(n / tile[1]));
  return { tile, blocks, parts, spareBytes: footprint.device - 4 * (m * k + k * n + m * n) };
}

const side = fc.integer({ min: 0, max: 170 }).map((tenths) => Math.round(2 ** (tenths / 10)));
const shape = fc.tuple(side, side, side);
const sms = fc.integer({ min: 1, max: 200 });

it('gives every tile a block for each part, and the parts their memory', () => {
  fc.assert(
    fc.property(fc.constantFrom('tuned', 'tensor'), shape, sms, (variant, [m, n, k], count) => {
      const { tile, parts, spareBytes } = planOf(variant, [m, n, k], count);
      expect(Number.isInteger(parts) && parts >= 1).toBe(true);
      expect(spareBytes).toBeGreaterThanOrEqual(4 * (parts - 1) * m * n);
      if (tile[0] === 1) expect(m).toBe(1);
      if (tile[1] === 1) expect(n).toBe(1);
    }),
  );
});

it.each([20, 46, 132])('keeps most of %i SMs busy on small, thin and long products', (count) => {
  for (const each of [
    [300, 300, 300],
    [48, 5000, 3000],
    [5000, 48, 3000],
    [100, 100, 100_000],
    [1, 300, 100_000],
  ])
    expect(planOf('tuned', each, count).blocks).toBeGreaterThan(count / 2);
  expect(planOf('tensor', [200, 200, 100_000], count).blocks).toBeGreaterThan(count / 2);
});

it('takes larger tiles and fewer parts on a smaller card', () => {
  const [small, large] = [4, 132].map((count) => planOf('tuned', [256, 256, 256], count).tile);
  expect(small[0] * small[1]).toBeGreaterThan(large[0] * large[1]);
  expect([4, 132].map((count) => planOf('tensor', [256, 256, 8192], count).parts > 1)).toEqual([
    false,
    true,
  ]);
});

it('leaves a large product whole, and gives a vector its own kernel', () => {
  for (const variant of ['tuned', 'tensor'])
    expect(planOf(variant, [5000, 5000, 5000], 132).parts).toBe(1);
  expect(planOf('tuned', [1, 8000, 8000], 132).tile).toEqual([1, 32]);
  expect(planOf('tuned', [8000, 1, 8000], 132).tile).toEqual([4, 1]);
});

it('leaves no thread idle on a thin product with short sums', () => {
  expect(planOf('tuned', [1, 90_000, 50], 132).tile).toEqual([1, 128]);
  expect(planOf('tuned', [90_000, 1, 50], 132).tile).toEqual([64, 1]);
  expect(planOf('tuned', [90_000, 30, 50], 132).tile).toEqual([128, 32]);
});
