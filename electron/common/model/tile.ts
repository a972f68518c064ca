/** A rectangle of an output matrix, or an overview of it, with all its heatmap layers. */
import { strFromU8, strToU8, unzlibSync, zlibSync } from 'fflate';
import { z } from 'zod';

export const LONGEST_TILE_SIDE = 512;
/** A snapshot keeps a matrix whole up to this size, and an overview of a larger one. */
const LONGEST_WHOLE_SIDE = 256;
const OVERVIEW_SIDE = 128;
/** The terminal prints an output this small. */
export const MOST_PRINTED_CELLS = 400;

const tileSide = z.int().min(1).max(LONGEST_TILE_SIDE);

/** Point (i, j) stands for the rowStep × colStep cells from (row + i·rowStep, col + j·colStep). */
export const windowSchema = z.object({
  row: z.int().nonnegative(),
  col: z.int().nonnegative(),
  rowStep: z.int().positive(),
  colStep: z.int().positive(),
  height: tileSide,
  width: tileSide,
});
export type Window = z.infer<typeof windowSchema>;

const packed = z.string().describe('A little-endian array, compressed with zlib, in base64');

export const tileSchema = z.object({
  window: windowSchema,
  type: z.enum(['int32', 'float32', 'float64']),
  value: packed,
  error: packed,
  state: packed,
  writers: z
    .object({ block: packed, thread: packed, sm: packed, line: packed.optional() })
    .optional(),
});
export type PackedTile = z.infer<typeof tileSchema>;

/** A cell is `absent` where a program's buffer ends before its last row does. */
export const CellState = { right: 0, unwritten: 1, wrong: 2, absent: 3 } as const;

export const isBadCell = (state?: number): boolean =>
  state === CellState.unwritten || state === CellState.wrong;

/** Who wrote each point's first cell. -1 is nobody, or for `sm`, a replay. */
export interface Writers {
  block: Float64Array;
  thread: Int16Array;
  sm: Int16Array;
  /** The source line of the store, or 0. Only the emulator knows it. */
  line?: Int32Array;
}

/** Where a point's cells include a bad one, value, error and state describe that cell. */
export interface Tile {
  window: Window;
  value: Int32Array | Float32Array | Float64Array;
  /** The value minus the right one. */
  error: Float32Array;
  state: Uint8Array;
  writers?: Writers;
}

export const toBase64 = (bytes: Uint8Array): string => btoa(strFromU8(bytes, true));

const pack = ({ buffer, byteOffset, byteLength }: ArrayBufferView): string =>
  toBase64(zlibSync(new Uint8Array(buffer, byteOffset, byteLength), { level: 1 }));

export function packTile({ window, value, error, state, writers }: Tile): PackedTile {
  return {
    window,
    type:
      value instanceof Int32Array ? 'int32' : value instanceof Float32Array ? 'float32' : 'float64',
    value: pack(value),
    error: pack(error),
    state: pack(state),
    ...(writers && {
      writers: {
        block: pack(writers.block),
        thread: pack(writers.thread),
        sm: pack(writers.sm),
        ...(writers.line && { line: pack(writers.line) }),
      },
    }),
  };
}

const VALUES = { int32: Int32Array, float32: Float32Array, float64: Float64Array };

/** Throws if a layer is damaged. */
export function unpackTile({ window, type, value, error, state, writers }: PackedTile): Tile {
  const unpack = (text: string, bytesEach: number): ArrayBuffer => {
    const length = window.height * window.width * bytesEach;
    // A fixed buffer, so that no file can make this inflate without end.
    const bytes = unzlibSync(strToU8(atob(text), true), { out: new Uint8Array(length + 1) });
    if (bytes.length !== length) throw new Error('A heatmap layer has the wrong length.');
    return bytes.slice().buffer;
  };
  return {
    window,
    value: new VALUES[type](unpack(value, VALUES[type].BYTES_PER_ELEMENT)),
    error: new Float32Array(unpack(error, 4)),
    state: new Uint8Array(unpack(state, 1)),
    ...(writers && {
      writers: {
        block: new Float64Array(unpack(writers.block, 8)),
        thread: new Int16Array(unpack(writers.thread, 2)),
        sm: new Int16Array(unpack(writers.sm, 2)),
        ...(writers.line !== undefined && { line: new Int32Array(unpack(writers.line, 4)) }),
      },
    }),
  };
}

export interface Region {
  row: number;
  col: number;
  rows: number;
  cols: number;
}

/** Covers a region with at most `most` points a side. */
export function windowOver({ row, col, rows, cols }: Region, most: number): Window {
  // An odd step does not keep landing on the same thread of every block.
  const stepFor = (cells: number) => 2 * Math.floor(Math.ceil(cells / most) / 2) + 1;
  const [rowStep, colStep] = [stepFor(rows), stepFor(cols)];
  return {
    row,
    col,
    rowStep,
    colStep,
    height: Math.ceil(rows / rowStep),
    width: Math.ceil(cols / colStep),
  };
}

export function overviewOf(rows: number, cols: number): Window {
  const thin = Math.min(rows, cols) <= OVERVIEW_SIDE / 2;
  const whole = Math.max(rows, cols) <= LONGEST_WHOLE_SIDE;
  return windowOver(
    { row: 0, col: 0, rows, cols },
    thin ? LONGEST_TILE_SIDE : whole ? LONGEST_WHOLE_SIDE : OVERVIEW_SIDE,
  );
}

export const isExact = ({ rowStep, colStep }: Window): boolean => rowStep === 1 && colStep === 1;

/** The point that stands for a cell, or -1 if the window does not reach it. */
export function pointAt(window: Window, row: number, col: number): number {
  const i = Math.floor((row - window.row) / window.rowStep);
  const j = Math.floor((col - window.col) / window.colStep);
  return i >= 0 && i < window.height && j >= 0 && j < window.width ? i * window.width + j : -1;
}
