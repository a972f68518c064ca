import { expect, it } from 'vitest';
import { colourAt, firstLayer, flagsWrong, scaleOf } from './layers';
import { CellState } from '../../model/tile';

const run = { experiment: 'matmul' };
const tileWith = (...errors) => ({
  window: { row: 0, col: 0, rowStep: 1, colStep: 1, height: 1, width: errors.length },
  value: Float32Array.from(errors),
  error: Float32Array.from(errors),
  state: Uint8Array.from(errors, (error) => (error === 0 ? CellState.right : CellState.wrong)),
});

function look(tile) {
  const layer = firstLayer(run, tile);
  const scale = scaleOf(tile, layer, run);
  const colours = new Set(
    Array.from(tile.state, (_, point) => String(colourAt(tile, scale, point))),
  );
  return [layer, colours.size, flagsWrong(tile, scale)];
}

it('gives a few wrong cells one colour that stands out', () => {
  expect(look(tileWith(0, 0, 0, 1, -9))).toEqual(['value', 2, true]);
});

it('shows the pattern of the errors when most cells are wrong, and still flags a NaN', () => {
  expect(look(tileWith(0, 3, 6, -9))).toEqual(['error', 4, false]);
  expect(look(tileWith(0, 3, NaN, -9))).toEqual(['error', 4, true]);
});
