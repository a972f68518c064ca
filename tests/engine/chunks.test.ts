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
    grid: launch.grid,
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

/** A piece as rows and columns of its matrix of floats. */
function areaOf({ begin, end, rows }, { cols }) {
  const [top, left, cells] = [Math.floor(begin / 4 / cols), (begin / 4) % cols, (end - begin) / 4];
  return cells > cols
    ? { rows: [top, top + cells / cols], cols: [0, cols] }
    : { rows: [top, top + rows], cols: [left, left + cells] };
}

const shared = ([begin, end], other) =>
  Math.max(0, Math.min(end, other[1]) - Math.max(begin, other[0]));
/** How many cells of `wanted` the areas have. One that is there twice counts twice. */
const cellsOf = (wanted, areas) =>
  sum(areas.map(({ rows, cols }) => shared(rows, wanted.rows) * shared(cols, wanted.cols)));
const expectEachCellOnce = (wanted, areas) =>
  expect(cellsOf(wanted, areas)).toBe(cellsOf(wanted, [wanted]));

it('matmul tuned works on each piece of C once, after its factors are in, and sends it back', () => {
  let inStrips = 0;
  const check = ({ m, n, k }, sms) => {
    const { arrays, grid, blocks, chunks } = planOf('matmul', { m, n, k }, sms);
    if (chunks.length === 0) return;
    const copied = { a: [], b: [], c: [] };
    // A tile's sides are powers of two.
    const [tileCols, tileRows] = [n / grid[0], m / grid[1]].map(
      (cells) => 2 ** Math.ceil(Math.log2(cells)),
    );
    for (const chunk of chunks) {
      for (const piece of [...chunk.in, ...chunk.back]) {
        const array = arrays[piece.array];
        if (piece.rows > 1) expect(piece.pitch).toBe(4 * array.cols);
        copied[array.name].push(areaOf(piece, array));
      }
      const done = {
        rows: chunk.blocks.map((block) => Math.min(m, (block / grid[0]) * tileRows)),
        cols: chunk.gridColumns.map((column) => Math.min(n, column * tileCols)),
      };
      expect(chunk.back).toHaveLength(1);
      expect(copied.c.at(-1)).toEqual(done);
      expectEachCellOnce(done, copied.c);
      expectEachCellOnce({ rows: done.rows, cols: [0, k] }, copied.a);
      expectEachCellOnce({ rows: [0, k], cols: done.cols }, copied.b);
    }
    for (const { name, rows, cols } of arrays) {
      const whole = { rows: [0, rows], cols: [0, cols] };
      expectEachCellOnce(whole, copied[name]);
      // Nothing lies outside it.
      expect(sum(copied[name].map((area) => cellsOf(area, [area])))).toBe(rows * cols);
    }
    endOf(chunks.filter(({ gridColumns }) => gridColumns[0] === 0).map(({ items }) => items));
    const launched = chunks.map(
      ({ blocks: [begin, end], gridColumns: [left, right] }) =>
        ((end - begin) / grid[0]) * (right - left),
    );
    expect(sum(launched)).toBe(blocks);
    if (copied.b.length > 1) inStrips++;
  };
  const long = fc.integer({ min: 1, max: 20_000 });
  const shapes = fc.oneof(product, fc.record({ m: long, n: long, k: long }));
  fc.assert(fc.property(shapes, fc.integer({ min: 1, max: 200 }), check));
  expect(inStrips).toBeGreaterThan(0);
});

it('starts a square product on half of A and a quarter of B, and a tall one on all of its small B', () => {
  const awaited = (params) =>
    planOf('matmul', params).chunks[0].in.map(({ begin, end, rows }) => ((end - begin) * rows) / 4);
  expect(awaited({ size: 4096 })).toEqual([2048 * 4096, 4096 * 1024]);
  expect(awaited({ m: 16_384, n: 2048, k: 4096 })).toEqual([2048 * 4096, 4096 * 2048]);
});

it("gives the GPU suite's product two whole strips and a ragged one", () => {
  const { chunks } = planOf('matmul', { m: 2051, n: 4099, k: 517 });
  expect(chunks.slice(0, 3).map(({ back: [{ begin, end }] }) => (end - begin) / 4)).toEqual([
    2048, 2048, 3,
  ]);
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
