/** Where a matrix lies on the canvas. */
import { clamp } from '#common/base/collections';
import { LONGEST_TILE_SIDE, windowOver, type Region, type Window } from '#common/model/tile';
import type { Size } from '../../ui/hooks';

/** FreeMemory for the rulers. */
const MARGIN = { left: 48, top: 18, right: 4, bottom: 4 };
/** A matrix of one row would be too thin to see, so a side is stretched to at least this. */
const THINNEST = 56;
const LARGEST_CELL = 96;
/** One point of a tile for about this many pixels. */
const PIXELS_PER_POINT = 1.5;

/** What the user has done. It is relative to the whole, so it outlasts a change of size. */
export interface Camera {
  zoom: number;
  /** The point at the middle of the canvas, from 0 to 1 along each side. */
  x: number;
  y: number;
}
export const WHOLE: Camera = { zoom: 1, x: 0.5, y: 0.5 };

/** One direction: cell i starts at the pixel `origin + i * cell`. */
export interface Span {
  origin: number;
  cell: number;
  cells: number;
  /** The pixels that may be drawn on. */
  from: number;
  to: number;
}

export interface Viewport {
  x: Span;
  y: Span;
  /** The side of a cell when the whole matrix just fits. */
  fit: number;
  mostZoom: number;
}

const cellSide = (fit: number, zoom: number, cells: number): number =>
  Math.max(fit * zoom, THINNEST / cells);

export function viewportOf(
  { rows, cols }: Region,
  { width, height }: Size,
  camera: Camera,
): Viewport {
  const [right, bottom] = [width - MARGIN.right, height - MARGIN.bottom];
  const fit = Math.max(
    1e-12,
    Math.min((right - MARGIN.left) / cols, (bottom - MARGIN.top) / rows, LARGEST_CELL),
  );
  const mostZoom = LARGEST_CELL / fit;
  const zoom = clamp(camera.zoom, 1, mostZoom);
  const span = (cells: number, from: number, to: number, centre: number): Span => {
    const cell = cellSide(fit, zoom, cells);
    const [length, middle] = [cell * cells, (from + to) / 2];
    // The matrix keeps covering the place that it has when whole. Any tighter bound, such as the
    // canvas, would pull it from under the pointer.
    const half = (cellSide(fit, 1, cells) * cells) / 2;
    const origin = clamp(middle - centre * length, middle + half - length, middle - half);
    return { origin, cell, cells, from, to };
  };
  return {
    x: span(cols, MARGIN.left, right, camera.x),
    y: span(rows, MARGIN.top, bottom, camera.y),
    fit,
    mostZoom,
  };
}

export const cellAt = (span: Span, pixel: number): number =>
  Math.floor((pixel - span.origin) / span.cell);
export const pixelOf = (span: Span, cell: number): number => span.origin + cell * span.cell;

/** The first visible cell, and the one after the last. */
export const visible = (span: Span): [number, number] => [
  clamp(cellAt(span, span.from), 0, span.cells - 1),
  clamp(Math.ceil((span.to - span.origin) / span.cell - 1e-6), 1, span.cells),
];

const shareAt = (span: Span, pixel: number): number =>
  (pixel - span.origin) / (span.cell * span.cells);
const middleOf = ({ from, to }: Span): number => (from + to) / 2;

export const panned = ({ x, y }: Viewport, zoom: number, dx: number, dy: number): Camera => ({
  zoom,
  x: shareAt(x, middleOf(x) - dx),
  y: shareAt(y, middleOf(y) - dy),
});

/** The point under `pixel` stays where it is. */
export function zoomed(
  viewport: Viewport,
  { zoom: before }: Camera,
  factor: number,
  pixel?: [number, number],
): Camera {
  const zoom = clamp(Math.min(before, viewport.mostZoom) * factor, 1, viewport.mostZoom);
  const centre = (span: Span, at = middleOf(span)) => {
    const growth = cellSide(viewport.fit, zoom, span.cells) / span.cell;
    return shareAt(span, at + (middleOf(span) - at) / growth);
  };
  return { zoom, x: centre(viewport.x, pixel?.[0]), y: centre(viewport.y, pixel?.[1]) };
}

export function visibleRegion({ x, y }: Viewport): Region {
  const [[col, colEnd], [row, rowEnd]] = [visible(x), visible(y)];
  return { row, col, rows: rowEnd - row, cols: colEnd - col };
}

/** The tile that would show what is visible as sharply as the screen can. */
export function wantedWindow(viewport: Viewport): Window {
  const region = visibleRegion(viewport);
  const pixels = Math.max(region.cols * viewport.x.cell, region.rows * viewport.y.cell);
  return windowOver(region, clamp(Math.round(pixels / PIXELS_PER_POINT), 16, LONGEST_TILE_SIDE));
}
