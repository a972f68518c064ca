import { FONT, type Theme } from '#common/views/charts/theme';
import { count } from '#common/base/format';
import {
  cellText,
  colourAt,
  inkOn,
  loneFaults,
  pixelsOf,
  readLayer,
  UNWRITTEN_COLOUR,
  WRONG_COLOUR,
  type Scale,
} from '#common/views/pictures/layers';
import { CellState, isBadCell, isExact, pointAt, type Tile } from '#common/model/tile';
import type { Launch } from '#common/model/run';
import { pixelOf, visible, type Span, type Viewport } from './viewport';

type Context = CanvasRenderingContext2D;

export interface Sheet {
  tile: Tile;
  image: OffscreenCanvas;
  lone: number[];
}

export function sheetOf(tile: Tile, scale: Scale): Sheet {
  const { width, height } = tile.window;
  const image = new OffscreenCanvas(width, height);
  image.getContext('2d')?.putImageData(new ImageData(pixelsOf(tile, scale), width, height), 0, 0);
  return { tile, image, lone: loneFaults(tile) };
}

export interface Scene {
  /** The overview, and over it any finer detail. */
  sheets: Sheet[];
  scale: Scale;
  /** The launch, if its blocks are rectangles of cells. */
  launch?: Launch;
  cursor?: { row: number; col: number };
  theme: Theme;
}

function paintSheet(
  context: Context,
  { x, y }: Viewport,
  { tile: { window }, image }: Sheet,
): void {
  // Only the visible points are drawn: a whole sheet could be millions of pixels wide.
  const part = (span: Span, first: number, step: number, points: number) => {
    const [from, to] = visible(span);
    const [start, end] = [
      Math.max(0, Math.floor((from - first) / step)),
      Math.min(points, Math.ceil((to - first) / step)),
    ];
    const edge = (point: number) =>
      Math.max(-1e4, Math.min(2e4, pixelOf(span, Math.min(first + point * step, span.cells))));
    return { start, points: end - start, at: edge(start), pixels: edge(end) - edge(start) };
  };
  const [across, down] = [
    part(x, window.col, window.colStep, window.width),
    part(y, window.row, window.rowStep, window.height),
  ];
  if (across.points > 0 && down.points > 0) {
    context.drawImage(
      image,
      across.start,
      down.start,
      across.points,
      down.points,
      across.at,
      down.at,
      across.pixels,
      down.pixels,
    );
  }
}

/** A point can be thinner than a pixel, and the last one of a row often is. Bad ones get two. */
function paintFaults(
  context: Context,
  { x, y }: Viewport,
  { tile: { window, state }, lone }: Sheet,
): void {
  const box = (point: number) => {
    const [col, row] = [
      window.col + (point % window.width) * window.colStep,
      window.row + Math.floor(point / window.width) * window.rowStep,
    ];
    const [right, bottom] = [
      pixelOf(x, Math.min(col + window.colStep, x.cells)),
      pixelOf(y, Math.min(row + window.rowStep, y.cells)),
    ];
    const [width, height] = [
      Math.max(2, right - pixelOf(x, col)),
      Math.max(2, bottom - pixelOf(y, row)),
    ];
    return [right - width, bottom - height, width, height] as const;
  };
  if (Math.min(x.cell, y.cell) < 2) {
    state.forEach((fault, point) => {
      if (
        !isBadCell(fault) ||
        (state[point - 1] === fault && state[point - window.width] === fault)
      )
        return;
      context.fillStyle = fault === CellState.wrong ? WRONG_COLOUR : UNWRITTEN_COLOUR;
      context.fillRect(...box(point));
    });
  }
  for (const [left, top, width, height] of lone.map(box)) {
    context.beginPath();
    context.arc(
      left + width / 2,
      top + height / 2,
      Math.max(9, 0.75 * Math.max(width, height)),
      0,
      2 * Math.PI,
    );
    for (const [colour, lineWidth] of [
      ['#ffffff', 4],
      [WRONG_COLOUR, 2],
    ] as const) {
      Object.assign(context, { strokeStyle: colour, lineWidth }).stroke();
    }
  }
}

/** Lines every so many cells, if that leaves room between them. */
function paintLines(
  context: Context,
  { x, y }: Viewport,
  every: [number, number],
  ends: [number, number],
  style: object,
): void {
  const [right, bottom] = [
    pixelOf(x, Math.min(ends[0], x.cells)),
    pixelOf(y, Math.min(ends[1], y.cells)),
  ];
  const places = (span: Span, step: number, end: number) => {
    const [from, to] = visible(span);
    const found: number[] = [];
    for (
      let cell = Math.ceil(Math.max(from, 1) / step) * step;
      step * span.cell >= 11 && cell <= Math.min(to, end, span.cells - 1);
      cell += step
    ) {
      found.push(Math.round(pixelOf(span, cell)));
    }
    return found;
  };
  context.beginPath();
  for (const at of places(x, every[0], ends[0]))
    context.rect(at - 0.5, y.from, 1, Math.min(bottom, y.to) - y.from);
  for (const at of places(y, every[1], ends[1]))
    context.rect(x.from, at - 0.5, Math.min(right, x.to) - x.from, 1);
  Object.assign(context, style).fill();
}

function paintValues(context: Context, { x, y }: Viewport, tile: Tile, scale: Scale): void {
  if (x.cell < 13 || y.cell < 13 || !isExact(tile.window)) return;
  const size = Math.min(15, Math.max(9, 0.42 * Math.min(x.cell, y.cell)), x.cell >= 40 ? 12 : 15);
  Object.assign(context, {
    font: `500 ${size}px ${FONT}`,
    textAlign: 'center',
    textBaseline: 'middle',
  });
  const [[col0, col1], [row0, row1]] = [visible(x), visible(y)];
  const texts: [text: string, ink: string, x: number, y: number][] = [];
  for (let row = row0; row < row1; row++) {
    for (let col = col0; col < col1; col++) {
      const point = pointAt(tile.window, row, col);
      if (point < 0 || tile.state[point] === CellState.absent) continue;
      const text =
        tile.state[point] === CellState.unwritten
          ? '×'
          : cellText(readLayer(tile, scale.layer === 'error' ? 'error' : 'value', point));
      // All are printed or none, since a scattering of the short ones would mislead.
      if (text.length * size * 0.6 > x.cell - 3) return;
      texts.push([
        text,
        inkOn(colourAt(tile, scale, point)),
        pixelOf(x, col + 0.5),
        pixelOf(y, row + 0.5) + 1,
      ]);
    }
  }
  for (const [text, fillStyle, left, top] of texts)
    Object.assign(context, { fillStyle }).fillText(text, left, top);
}

function paintRulers(context: Context, { x, y }: Viewport, theme: Theme): void {
  Object.assign(context, { font: `11px ${FONT}`, fillStyle: theme.muted, textBaseline: 'middle' });
  const ticks = (span: Span, gap: number) => {
    const decade = 10 ** Math.floor(Math.log10(Math.max(1, gap / span.cell)));
    const step = ([1, 2, 5].find((factor) => factor * decade * span.cell >= gap) ?? 10) * decade;
    const [from, to] = visible(span);
    const found: [string, number][] = [];
    for (let cell = Math.ceil(from / step) * step; cell < to; cell += step)
      found.push([count(cell), pixelOf(span, cell + 0.5)]);
    return found.filter(([, at]) => at >= span.from && at <= span.to - 4);
  };
  context.textAlign = 'center';
  for (const [text, at] of ticks(x, 10 + 8 * count(x.cells - 1).length)) {
    if (at + 3 * text.length < x.to) context.fillText(text, at, Math.max(y.origin, y.from) - 9);
  }
  context.textAlign = 'right';
  for (const [text, at] of ticks(y, y.cell >= 16 ? 16 : 36))
    context.fillText(text, Math.max(x.origin, x.from) - 6, at, x.from - 6);
}

export function paint(
  context: Context,
  viewport: Viewport,
  { sheets, scale, launch, cursor, theme }: Scene,
): void {
  const { x, y } = viewport;
  const finest = sheets.at(-1);
  if (!finest) return;
  paintRulers(context, viewport, theme);

  const [left, top] = [Math.max(x.from, x.origin), Math.max(y.from, y.origin)];
  context.save();
  context.beginPath();
  context.rect(
    left,
    top,
    Math.min(x.to, pixelOf(x, x.cells)) - left,
    Math.min(y.to, pixelOf(y, y.cells)) - top,
  );
  context.clip();
  context.imageSmoothingEnabled = false;
  for (const sheet of sheets) paintSheet(context, viewport, sheet);
  paintLines(context, viewport, [1, 1], [Infinity, Infinity], {
    fillStyle: `${theme.background}44`,
  });
  if (launch && Math.min(launch.block[0] * x.cell, launch.block[1] * y.cell) >= 11) {
    paintLines(
      context,
      viewport,
      launch.block,
      [launch.block[0] * launch.grid[0], launch.block[1] * launch.grid[1]],
      { fillStyle: theme.background },
    );
  }
  if (!scale.gradesWrong) paintFaults(context, viewport, finest);
  paintValues(context, viewport, finest.tile, scale);
  if (cursor) {
    const box = [
      pixelOf(x, cursor.col),
      pixelOf(y, cursor.row),
      Math.max(x.cell, 2),
      Math.max(y.cell, 2),
    ] as const;
    for (const [strokeStyle, lineWidth] of [
      ['#101318', 4],
      ['#ffffff', 2],
    ] as const)
      Object.assign(context, { strokeStyle, lineWidth }).strokeRect(...box);
  }
  context.restore();
}
