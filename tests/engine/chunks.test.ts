/** How a tuned kernel's pass is cut up for overlapped copies. Planning needs no GPU. */
import { createRequire } from 'node:module';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { sum } from '#common/base/collections';
import { bytesIn } from '#common/model/problems/layout';
import { readRequest } from '#common/model/request';
import { nativeSpec } from '../../electron/engine/addon/native-spec';
import { TEST_ADDON } from '../support/lab';

const addon = createRequire(import.meta.url)(TEST_ADDON);

function planOf(experiment, given, sms = 132, variant = 'tuned') {
  const { params } = readRequest({ experiment, params: { ...given, memory: 'pinned' } });
  const spec = nativeSpec({ experiment, variant, params, ranOn: 'gpu' }, addon.variants());
  const { launch, footprint } = addon.inspect(spec, sms);
  const { arrays } = spec.native.layout;
  return {
    arrays,
    footprint,
    blocks: launch.grid[0] * launch.grid[1],
    chunks: addon.chunkPlan(spec, sms),
  };
}

/** Where ranges that must follow each other from 0 end. */
const endOf = (ranges) =>
  ranges.reduce((next, [begin, end]) => {
    expect([begin, end > begin]).toEqual([next, true]);
    return end;
  }, 0);

const side = fc.integer({ min: 0, max: 150 }).map((tenths) => Math.round(2 ** (tenths / 10)));
const matrix = fc.record({ rows: side, cols: side });
const list = fc.record({ n: fc.integer({ min: 1, max: 2 ** 28 }) });
const product = fc.record({ m: side, n: side, k: side });

it.each([
  ['fill', 'tuned', matrix],
  ['add', 'tuned', matrix],
  ['transpose', 'tuned', matrix],
  ['stencil', 'tuned', matrix],
  ['reduce', 'tuned', list],
  ['scan', 'tuned', list],
  ['histogram', 'tuned', list],
  ['matmul', 'tuned', product],
  ['matmul', 'tensor', product],
])('%s %s copies each byte once, and runs each block', (experiment, variant, shapes) => {
  let cutUp = 0;
  fc.assert(
    fc.property(shapes, fc.integer({ min: 1, max: 200 }), (params, sms) => {
      const { arrays, blocks, chunks } = planOf(experiment, params, sms, variant);
      if (chunks.length === 0) return;
      cutUp++;
      arrays.forEach((array, index) => {
        const pieces = chunks
          .flatMap((chunk) => (array.role === 'in' ? chunk.in : chunk.back))
          .filter((piece) => piece.array === index);
        const rowBytes = endOf(pieces.map(({ begin, end }) => [begin, end]));
        expect(rowBytes * pieces[0].rows).toBe(bytesIn([array]));
      });
      endOf(chunks.map(({ items }) => items));
      const launched = sum(chunks.map(({ blocks: [begin, end] }) => end - begin));
      expect(launched).toBe(experiment === 'histogram' ? blocks * chunks.length : blocks);
      // The pass is over when this copy is.
      expect(chunks.at(-1).back).not.toEqual([]);
    }),
  );
  expect(cutUp).toBeGreaterThan(0);
});

it("brings a stencil's halo and weights before the rows that read them", () => {
  const [first] = planOf('stencil', { size: 4096, radius: 5 }).chunks;
  expect(first.in.map(({ end }) => end / 4)).toEqual([(first.items[1] + 5) * 4096, 11 * 11]);
  expect(first.back.map(({ end }) => end / 4)).toEqual([first.items[1] * 4096]);
});

it('leaves small work, and a product whose k is in parts, whole', () => {
  expect(planOf('add', { size: 300 }).chunks).toEqual([]);
  expect(planOf('matmul', { m: 256, n: 256, k: 65_536 }).chunks).toEqual([]);
});

it('sets pinned memory aside for every array', () => {
  expect(planOf('add', { size: 1000 }).footprint.pinned).toBe(12e6);
});
