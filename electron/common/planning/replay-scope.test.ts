import { expect, it } from 'vitest';
import { isHopeless, sampledBlocks, scopeFor } from './replay-scope';

it('samples the corners first, and as many different blocks as are wanted', () => {
  expect(sampledBlocks([10, 7], 4)).toEqual([0, 9, 60, 69]);
  for (const grid of [
    [5, 1],
    [1, 300],
    [257, 1],
    [17, 17],
    [2 ** 31 - 1, 65_535],
  ]) {
    for (const wanted of [4, 9, 256]) {
      const blocks = sampledBlocks(grid, wanted);
      const all = grid[0] * grid[1];
      expect(new Set(blocks).size).toBe(Math.min(wanted, all));
      expect([blocks[0], blocks.at(-1)]).toEqual([0, all - 1]);
      expect(blocks).toEqual([...blocks].sort((a, b) => a - b));
    }
  }
});

it('analyses a small launch, runs a large one whole, and samples a huge one', () => {
  const scope = (side, changes = {}) => {
    const size = {
      grid: [side, side],
      blockInstructions: 1e5,
      mayRunWhole: true,
      budgetSeconds: 10,
    };
    const { analysed, skipsOthers } = scopeFor({ ...size, ...changes });
    return [analysed?.length, skipsOthers];
  };
  expect([scope(8), scope(64), scope(512)]).toEqual([
    [undefined, false],
    [41, false],
    [41, true],
  ]);
  expect(scope(512, { budgetSeconds: 1000 })).toEqual([41, false]);
  expect(scope(8, { mayRunWhole: false })).toEqual([41, true]);
});

it('gives a pass up only when it is far beyond the budget, and has shown it', () => {
  const given = [
    [0, 0],
    [100, 1e-9],
    [30_000, 0.5],
    [6000, 0.001],
  ].map(([ms, share]) => isHopeless(ms, share, 10));
  expect(given).toEqual([false, false, false, true]);
});
