/** An input follows from its seed, so a picture draws it again as native/core/inputs.cpp does. */
import { isFloat } from '../../model/problems/cell-types';
import type { ArrayLayout } from '../../model/problems/layout';
import type { Tile, Window } from '../../model/tile';
import { mulHigh, streamOf } from './philox';

/** The cell at each index, as a pass finds it. */
export function cellsOf({ type, random }: ArrayLayout): (index: number) => number {
  if (!random) return () => 0;
  const { seed, stream, range, skew } = random;
  const wordAt = streamOf(seed, stream);
  const rounded = type === 'float32' ? Math.fround : Number;
  return (index) => {
    const uniform = wordAt(index);
    let word = uniform;
    for (let power = 1; power < skew; power++) word = mulHigh(word, uniform);
    if (!range) return word >>> (type === 'uint8' ? 24 : 8);
    if (!isFloat(type)) return range[0] + mulHigh(word, range[1] - range[0] + 1);
    const [low, high] = [rounded(range[0]), rounded(range[1])];
    return rounded((word >>> 8) * 2 ** -24 * rounded(high - low) + low);
  };
}

export function inputTile(array: ArrayLayout, window: Window): Tile {
  const { row, col, rowStep, colStep, height, width } = window;
  const [cellAt, points] = [cellsOf(array), height * width];
  const value = new Float64Array(points).map((_, point) =>
    cellAt(
      (row + Math.floor(point / width) * rowStep) * array.cols + col + (point % width) * colStep,
    ),
  );
  return { window, value, error: new Float32Array(points), state: new Uint8Array(points) };
}
