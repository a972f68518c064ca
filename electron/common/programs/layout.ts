/** A buffer is only bytes. How kernels use it tells which matrix it is meant to be. */
import { operandsOf } from '../compiling/ir/text';
import type { SeenStep, Triple } from '../model/facts';
import { WARP_SIZE } from '../model/geometry';
import { CELL_BYTES, type BufferCellType, type BufferLayout } from '../model/program-run';
import { CellState, type Tile, type Window } from '../model/tile';
import type { Buffer } from './buffers';

const LONGEST_SINGLE_ROW = 64;
const USUAL_COLS = 256;

const CELL_TYPES: [RegExp, BufferCellType][] = [
  [/^float\d?$/, 'float32'],
  [/^double\d?$/, 'float64'],
  [/^(?:signed )?char\d?$/, 'int8'],
  [/^(?:unsigned char|uchar\d|bool)$/, 'uint8'],
  [/^short\d?$/, 'int16'],
  [/^(?:unsigned short|ushort\d)$/, 'uint16'],
  [/^int\d?$/, 'int32'],
  [/^(?:unsigned int|uint\d)$/, 'uint32'],
  [/^long(?: long)?$/, 'int64'],
  [/^unsigned long(?: long)?$|\*$/, 'uint64'],
];

/** Takes apart a name such as "void sum<int>(int const*, int)". */
export function readSignature(signature: string): {
  name: string;
  cellTypes: (BufferCellType | undefined)[];
} {
  const [, name = signature, parameters = ''] =
    /^(?:void )?([^(]+)\((.*)\)$/.exec(
      signature
        .replace(/\(anonymous namespace\)::|(?<=\{lambda)\([^()]*\)/g, '')
        .replace(/\([^()]*\)(?=::)/g, ''),
    ) ?? [];
  const cellTypeOf = (parameter: string): BufferCellType | undefined => {
    const [, pointee = ''] =
      /^(.*?) ?(?:\*|\(\*\) \[.*)$/.exec(
        parameter.replace(/ (?:const|volatile|restrict)\b/g, ''),
      ) ?? [];
    return CELL_TYPES.find(([pattern]) => pattern.test(pointee))?.[1];
  };
  return { name, cellTypes: operandsOf(parameters).map(cellTypeOf) };
}

/** In a 2D block, the bytes between the cells of neighbouring threads, along the axis that crosses rows. */
export function rowBytesSeen(steps: SeenStep[], [width, height]: Triple): number | undefined {
  const [first] = steps;
  if (!first || height === 1) return undefined;
  const offsetOf = (thread: number): number => {
    const lane = thread % WARP_SIZE;
    const step = steps.find(
      ({ site, place, turn, warp }) =>
        site === first.site &&
        place.line === first.place.line &&
        turn === 0 &&
        warp === Math.floor(thread / WARP_SIZE),
    );
    return step && (step.active >>> lane) & 1 ? (step.offsets[lane] ?? NaN) : NaN;
  };
  const stride = Math.max(
    ...[1, width].map((thread) => Math.abs(offsetOf(thread) - offsetOf(0)) || 0),
  );
  return stride > first.accessBytes ? stride : undefined;
}

const READERS = {
  float32: Float32Array,
  float64: Float64Array,
  int8: Int8Array,
  uint8: Uint8Array,
  int16: Int16Array,
  uint16: Uint16Array,
  int32: Int32Array,
  uint32: Uint32Array,
  int64: BigInt64Array,
  uint64: BigUint64Array,
};

export const valuesOf = (bytes: Uint8Array, type: BufferCellType): number[] =>
  Array.from<number | bigint, number>(new READERS[type](bytes.slice().buffer), Number);

/** Read as floats, whole numbers are nearly all absurdly small, huge or no numbers. */
export function typeByLook(sample: Uint8Array, cellBytes = 4): BufferCellType {
  if (cellBytes < 4) return cellBytes === 1 ? 'uint8' : 'int16';
  const [real, whole] =
    cellBytes === 8 ? (['float64', 'int64'] as const) : (['float32', 'int32'] as const);
  const sizes = valuesOf(sample, real)
    .filter((value) => value !== 0)
    .map(Math.abs);
  const likely = sizes.filter((size) => size > 1e-15 && size < 1e15);
  return likely.length > 0.9 * sizes.length ? real : whole;
}

export function layoutOf({ bytes, layout: seen }: Buffer, type: BufferCellType): BufferLayout {
  const cellBytes = CELL_BYTES[type];
  const cells = Math.max(1, Math.floor(bytes / cellBytes));
  if (seen.rowBytes && seen.rowBytes % cellBytes === 0 && seen.rowBytes <= bytes)
    return {
      type,
      cols: seen.rowBytes / cellBytes,
      ...(seen.pitchBytes && { pitchBytes: seen.pitchBytes }),
    };
  const side = Math.sqrt(cells);
  if (cells <= LONGEST_SINGLE_ROW) return { type, cols: cells };
  return { type, cols: Number.isInteger(side) ? side : Math.min(cells, seen.cols ?? USUAL_COLS) };
}

/** A tile has 32-bit cells, so a wider value is rounded to a float. No cell is right or wrong. */
export function tileOfCells(
  window: Window,
  type: BufferCellType,
  bytes: Uint8Array,
  isUnwritten: Uint8Array,
): Tile {
  const values = valuesOf(bytes, type);
  const areInts = !type.startsWith('float') && values.every((value) => value === (value | 0));
  return {
    window,
    value: (areInts ? Int32Array : Float32Array).from(values),
    error: new Float32Array(values.length),
    state: isUnwritten.map((flag) => (flag ? CellState.unwritten : CellState.right)),
  };
}
