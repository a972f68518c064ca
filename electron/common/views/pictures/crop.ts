import { clamp } from '../../base/collections';
import { pointAt, type Region, type Tile } from '../../model/tile';

type Layer = Int32Array | Float32Array | Float64Array | Int16Array | Uint8Array;

export const covers = ({ window }: Tile, { row, col, rows, cols }: Region): boolean =>
  pointAt(window, row, col) >= 0 && pointAt(window, row + rows - 1, col + cols - 1) >= 0;

/** Along one side: the points that touch `wanted` cells from `from`, and the cells they stand for. */
function pointsOver(from: number, wanted: number, first: number, step: number, points: number) {
  const start = clamp(Math.floor((from - first) / step), 0, points - 1);
  const end = clamp(Math.ceil((from + wanted - first) / step), start + 1, points);
  return { start, points: end - start, cell: first + start * step, cells: (end - start) * step };
}

/** The part of a tile that lies over `wanted`, and the region of the `whole` matrix that it covers. */
export function cropTile(
  tile: Tile,
  wanted: Region,
  whole: Region,
): { tile: Tile; region: Region } {
  const { window, value, error, state, writers } = tile;
  const down = pointsOver(wanted.row, wanted.rows, window.row, window.rowStep, window.height);
  const across = pointsOver(wanted.col, wanted.cols, window.col, window.colStep, window.width);
  const crop = <Kind extends Layer>(layer: Kind): Kind => {
    const part = layer.slice(0, down.points * across.points) as Kind;
    for (let line = 0; line < down.points; line++) {
      const first = (down.start + line) * window.width + across.start;
      part.set(layer.subarray(first, first + across.points), line * across.points);
    }
    return part;
  };
  const [row, col] = [down.cell, across.cell];
  return {
    tile: {
      window: { ...window, row, col, height: down.points, width: across.points },
      value: crop(value),
      error: crop(error),
      state: crop(state),
      writers: writers && {
        block: crop(writers.block),
        thread: crop(writers.thread),
        sm: crop(writers.sm),
        ...(writers.line && { line: crop(writers.line) }),
      },
    },
    region: {
      row,
      col,
      rows: Math.min(down.cells, whole.rows - row),
      cols: Math.min(across.cells, whole.cols - col),
    },
  };
}
