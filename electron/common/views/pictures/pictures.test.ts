import fc from 'fast-check';
import { expect, it } from 'vitest';
import { recording } from '../../../../tests/support/fixtures';
import { storyOf } from './cell-story';
import { cropTile } from './crop';
import { philox } from './philox';
import { firstDarts } from '../charts/tally/darts';
import { chosenRun } from './run-to-show';
import { isExact, overviewOf, pointAt, unpackTile } from '../../model/tile';

it("gives Philox's published vectors", () => {
  const hex = (words) => words.map((word) => word.toString(16)).join(' ');
  expect(hex(philox([0, 0, 0, 0], [0, 0]))).toBe('6627e8d5 e169c58d bc57ac4c 9b00dbd8');
  expect(
    hex(philox([0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344], [0xa4093822, 0x299f31d0])),
  ).toBe('d16cfe09 94fdcceb 5001e420 24126ea1');
});

it('draws the darts that the addon counts', () => {
  expect(firstDarts('1', 10_000).filter(({ hit }) => hit)).toHaveLength(7856);
});

it('has a point of the overview for every cell, and a small matrix whole', () => {
  const side = fc.oneof(fc.integer({ min: 1, max: 300 }), fc.integer({ min: 1, max: 2 ** 31 - 1 }));
  fc.assert(
    fc.property(side, side, (rows, cols) => {
      const window = overviewOf(rows, cols);
      expect(pointAt(window, rows - 1, cols - 1)).toBe(window.height * window.width - 1);
      expect(isExact(window) || Math.max(rows, cols) > 256).toBe(true);
    }),
  );
});

it('tells how a thread came to its cell', () => {
  const run = recording('textbook-fill').runs.at(-1);
  const { facts, arithmetic } = storyOf(run, unpackTile(run.picture), 10, 4, 7);
  expect(Object.fromEntries(facts)).toMatchObject({
    Value: '3',
    threadIdx: '(7, 4)',
    Warp: '1, lane 15',
  });
  expect(arithmetic.at(-1)).toMatch(/4 \* 10 \+ 7 = 47$/);
});

it('lets a choice from an earlier result hide no mistake', () => {
  const snapshot = recording('textbook-fill');
  const [choice, earlier] = [{ variant: 'cpu-tuned' }, { ...snapshot.request, params: {} }];
  expect(chosenRun(snapshot, choice, earlier).variant).toBe('cpu-tuned');
  snapshot.runs[2].status = 'wrong';
  expect(chosenRun(snapshot, choice, earlier).variant).toBe('naive');
  expect(chosenRun(snapshot, choice, snapshot.request).variant).toBe('cpu-tuned');
});

it('crops a tile to the points over a region, each with all its layers', () => {
  const tile = unpackTile(recording('textbook-matmul').runs[2].picture);
  const whole = { row: 0, col: 0, rows: 1024, cols: 1024 };
  const ends = fc.tuple(fc.nat(1023), fc.nat(1023)).map((pair) => pair.sort((a, b) => a - b));
  const at = ({ window, value, writers }, row, col) =>
    [value, writers.block].map((layer) => layer[pointAt(window, row, col)]);
  fc.assert(
    fc.property(ends, ends, ([top, bottom], [left, right]) => {
      const wanted = { row: top, col: left, rows: bottom - top + 1, cols: right - left + 1 };
      const { tile: part, region } = cropTile(tile, wanted, whole);
      expect([at(part, top, left), at(part, bottom, right)]).toEqual([
        at(tile, top, left),
        at(tile, bottom, right),
      ]);
      expect(pointAt(part.window, bottom, right)).toBe(part.state.length - 1);
      expect(region.row + region.rows).toBeLessThanOrEqual(1024);
    }),
  );
});
