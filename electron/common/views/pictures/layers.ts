/** What each heatmap layer shows of a tile, and in which colours. */
import { interpolateCividis, interpolatePuOr, interpolateViridis } from 'd3-scale-chromatic';
import { clamp, range } from '../../base/collections';
import { problemOf } from '../../model/problems/catalogue';
import { count, digits } from '../../base/format';
import { area, WARP_SIZE } from '../../model/geometry';
import type { Run } from '../../model/run';
import { CellState, isBadCell, type Tile } from '../../model/tile';

export const LAYER_LABELS = {
  value: 'Value',
  error: 'Error',
  block: 'Block',
  thread: 'Thread',
  warp: 'Warp',
  sm: 'SM',
};
export type Layer = keyof typeof LAYER_LABELS;

type Rgb = [number, number, number];

/** Neither is in any of the colour maps, and a pattern or a mark goes with each. */
export const UNWRITTEN_COLOUR = '#ff8ad8';
export const WRONG_COLOUR = '#e60023';

function rgbOf(colour: string): Rgb {
  const parts = colour.startsWith('#')
    ? (colour.match(/\w\w/g) ?? []).map((hex) => parseInt(hex, 16))
    : (colour.match(/\d+/g) ?? []).map(Number);
  return parts as Rgb;
}

const tableOf = (interpolate: (t: number) => string): Rgb[] =>
  range(256).map((step) => rgbOf(interpolate(step / 255)));
const VIRIDIS = tableOf(interpolateViridis);
const CIVIDIS = tableOf(interpolateCividis);
const DIVERGING = tableOf(interpolatePuOr);
const GOLDEN = (Math.sqrt(5) - 1) / 2;

export function layersOf(tile: Tile): Layer[] {
  // Cells that were written by nobody came through a bare pointer, which is not watched.
  const isUnwatched =
    tile.writers?.block.every((block) => block < 0) &&
    tile.state.some((state) => state !== CellState.unwritten);
  if (!tile.writers || isUnwatched) return ['value', 'error'];
  return [
    'value',
    'error',
    'block',
    'thread',
    'warp',
    ...(tile.writers.sm.some((sm) => sm >= 0) ? ['sm' as const] : []),
  ];
}

/** One flat colour would then hide the pattern of the errors, which is what tells their cause. */
const isMostlyWrong = ({ state }: Tile): boolean =>
  2 * state.filter((each) => each === CellState.wrong).length > state.length;

export function firstLayer(run: Run, tile: Tile): Layer {
  if (isMostlyWrong(tile)) return 'error';
  const wanted = problemOf(run).firstLayer;
  return wanted && tile.writers ? wanted : 'value';
}

/** NaN where the layer has nothing to say. */
export function readLayer({ value, error, writers }: Tile, layer: Layer, point: number): number {
  if (layer === 'value' || layer === 'error')
    return (layer === 'value' ? value : error)[point] ?? NaN;
  const id = writers?.[layer === 'warp' ? 'thread' : layer][point] ?? -1;
  return id < 0 ? NaN : layer === 'warp' ? Math.floor(id / WARP_SIZE) : id;
}

export interface Scale {
  layer: Layer;
  title: string;
  /** The ends of the legend. Absent where colours only tell neighbours apart. */
  ends?: [string, string];
  /** For the legend, from left to right. */
  swatches: string[];
  /** Wrong cells take the colour of their error, and not the one colour for all that is wrong. */
  gradesWrong?: boolean;
  colourOf(amount: number): Rgb;
}

export const cssColour = ([r, g, b]: Rgb): string => `rgb(${r},${g},${b})`;

export const cellText = (amount: number): string =>
  Number.isInteger(amount) && Math.abs(amount) < 2 ** 31 + 1
    ? String(amount)
    : String(Number(amount.toPrecision(4)));

/** With separators, for where there is more room than in a cell. */
export const amountText = (amount: number): string =>
  Number.isSafeInteger(amount) ? count(amount + 0) : cellText(amount);

function extentOf(tile: Tile, layer: Layer, among: number = CellState.right): [number, number] {
  let [low, high] = [Infinity, -Infinity];
  tile.state.forEach((state, point) => {
    const amount = readLayer(tile, layer, point);
    if (state === among && Number.isFinite(amount))
      [low, high] = [Math.min(low, amount), Math.max(high, amount)];
  });
  return low <= high ? [low, high] : [0, 0];
}

function linear(
  layer: Layer,
  title: string,
  table: Rgb[],
  [low, high]: [number, number],
  write: (end: number) => string,
): Scale {
  const colourOf = (amount: number) =>
    table[high > low ? Math.round(255 * clamp((amount - low) / (high - low), 0, 1)) : 128] as Rgb;
  return {
    layer,
    title,
    ends: [write(low), write(high)],
    colourOf,
    swatches: range(32).map((step) => cssColour(colourOf(low + ((high - low) * step) / 31))),
  };
}

/** Made from the overview, so that colours hold still while the user zooms. */
export function scaleOf(
  overview: Tile,
  layer: Layer,
  { launch }: Pick<Run, 'launch'>,
  beside?: Tile,
): Scale {
  const threads = launch ? area(launch.block) : 1;
  if (layer === 'value') {
    // With one scale for both, a cell of the same value has the same colour.
    const ends = [overview, beside ?? []].flat().flatMap((tile) => extentOf(tile, layer));
    return linear(layer, 'Value', VIRIDIS, [Math.min(...ends), Math.max(...ends)], cellText);
  }
  if (layer === 'thread')
    return linear(layer, 'Thread within its block', VIRIDIS, [0, threads - 1], count);
  if (layer === 'warp')
    return linear(
      layer,
      'Warp within its block',
      CIVIDIS,
      [0, Math.ceil(threads / WARP_SIZE) - 1],
      count,
    );
  if (layer === 'error') {
    const gradesWrong = isMostlyWrong(overview);
    const among = gradesWrong ? CellState.wrong : CellState.right;
    const largest = Math.max(...extentOf(overview, layer, among).map(Math.abs));
    const title = gradesWrong ? 'Most cells are wrong, by' : 'Value minus the right value';
    return { ...linear(layer, title, DIVERGING, [-largest + 0, largest], digits), gradesWrong };
  }
  // Steps of the golden ratio along the map keep consecutive numbers far apart.
  const colourOf = (id: number) => VIRIDIS[Math.floor(((0.35 + id * GOLDEN) % 1) * 256)] as Rgb;
  const title = layer === 'sm' ? 'One colour for each SM' : 'One colour for each block';
  return { layer, title, colourOf, swatches: range(8).map((id) => cssColour(colourOf(id))) };
}

const [UNWRITTEN, WRONG] = [rgbOf(UNWRITTEN_COLOUR), rgbOf(WRONG_COLOUR)];
const UNKNOWN: Rgb = [128, 128, 128];

export function colourAt(tile: Tile, scale: Scale, point: number): Rgb {
  const [state, amount] = [tile.state[point], readLayer(tile, scale.layer, point)];
  if (state === CellState.unwritten) return UNWRITTEN;
  if (state === CellState.wrong && !(scale.gradesWrong && Number.isFinite(amount))) return WRONG;
  return Number.isNaN(amount) ? UNKNOWN : scale.colourOf(amount);
}

/** Whether any cell has the colour of wrong ones, so that a legend needs it. */
export const flagsWrong = (tile: Tile, scale: Scale): boolean =>
  tile.state.some((_, point) => colourAt(tile, scale, point) === WRONG);

/** Black or white, whichever reads better on a colour. */
export const inkOn = ([r, g, b]: Rgb): string =>
  0.299 * r + 0.587 * g + 0.114 * b > 140 ? '#101318' : '#ffffff';

/** RGBA, one pixel for each point. */
export function pixelsOf(tile: Tile, scale: Scale): Uint8ClampedArray<ArrayBuffer> {
  const pixels = new Uint8ClampedArray(4 * tile.state.length);
  for (let point = 0; point < tile.state.length; point++)
    if (tile.state[point] !== CellState.absent) {
      pixels.set(colourAt(tile, scale, point), 4 * point);
      pixels[4 * point + 3] = 255;
    }
  return pixels;
}

/** Bad points with no bad neighbour. Each gets a ring, since one pixel is easy to miss. */
export function loneFaults({ state, window: { width } }: Tile, most = 64): number[] {
  const bad = (point: number) => isBadCell(state[point]);
  const lone: number[] = [];
  for (let point = 0; point < state.length && lone.length < most; point++) {
    if (bad(point) && ![point - 1, point + 1, point - width, point + width].some(bad))
      lone.push(point);
  }
  return lone;
}
