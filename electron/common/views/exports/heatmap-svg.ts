import { encode } from 'fast-png';
import type { Canvas } from '../charts/figure';
import { range } from '../../base/collections';
import { count } from '../../base/format';
import {
  cellText,
  colourAt,
  cssColour,
  inkOn,
  loneFaults,
  pixelsOf,
  readLayer,
  UNWRITTEN_COLOUR,
  WRONG_COLOUR,
  type Scale,
  flagsWrong,
} from '../pictures/layers';
import { CellState, isExact, toBase64, type Region, type Tile } from '../../model/tile';
import { markup, type Markup } from './markup';

const MARGIN = { left: 56, top: 20, bottom: 40 };
const TITLE_HEIGHT = 20;
const MOST_DRAWN_CELLS = 4096;

export interface Panel {
  tile: Tile;
  scale: Scale;
  /** The cells that the tile covers. */
  region: Region;
  title?: string;
}

function legendOf(scale: Scale, tile: Tile, { theme, height }: Canvas): Markup {
  const { title, ends, swatches } = scale;
  const y = height - 20;
  const key = (x: number, colour: string, label: string) =>
    markup`<rect x="${x}" y="${y}" width="12" height="12" fill="${colour}"/><text x="${x + 18}" y="${y + 10}">${label}</text>`;
  const step = 160 / swatches.length;
  return markup`<g fill="${theme.muted}">
    <text x="0" y="${y + 10}">${title}</text>
    <text x="254" y="${y + 10}" text-anchor="end">${ends?.[0]}</text><text x="426" y="${y + 10}">${ends?.[1]}</text>
    ${swatches.map((colour, index) => markup`<rect x="${260 + index * step}" y="${y}" width="${step + 0.5}" height="12" fill="${colour}"/>`)}
    ${tile.state.includes(CellState.unwritten) && key(530, UNWRITTEN_COLOUR, 'never written')}
    ${flagsWrong(tile, scale) && key(650, WRONG_COLOUR, 'wrong')}</g>`;
}

/** Few cells are shapes with their values printed. Many are one embedded image. */
function cellsSvg({ tile, scale, region, title }: Panel, canvas: Canvas): Markup {
  const { window } = tile;
  const top = MARGIN.top + (title ? TITLE_HEIGHT : 0);
  const [freeWidth, freeHeight] = [canvas.width - MARGIN.left, canvas.height - top - MARGIN.bottom];
  const square = Math.min(freeWidth / region.cols, freeHeight / region.rows);
  const [width, height] = [Math.max(square * region.cols, 32), Math.max(square * region.rows, 32)];
  const [pointWidth, pointHeight] = [width / window.width, height / window.height];
  const corner = (point: number) =>
    [(point % window.width) * pointWidth, Math.floor(point / window.width) * pointHeight] as const;

  const cell = (point: number) => {
    if (tile.state[point] === CellState.absent) return markup``;
    const [[x, y], colour] = [corner(point), colourAt(tile, scale, point)];
    const amount = readLayer(tile, scale.layer === 'error' ? 'error' : 'value', point);
    const text = tile.state[point] === CellState.unwritten ? '×' : cellText(amount);
    const fits = isExact(window) && pointHeight >= 14 && pointWidth >= 7 * text.length + 4;
    return markup`<rect x="${x}" y="${y}" width="${pointWidth}" height="${pointHeight}" fill="${cssColour(colour)}"/>${
      fits &&
      markup`<text x="${x + pointWidth / 2}" y="${y + pointHeight / 2 + 4}" text-anchor="middle" fill="${inkOn(colour)}">${text}</text>`
    }`;
  };
  const image = () => {
    const png = toBase64(
      encode({ width: window.width, height: window.height, data: pixelsOf(tile, scale) }),
    );
    return markup`<image width="${width}" height="${height}" preserveAspectRatio="none" image-rendering="optimizeSpeed" style="image-rendering:pixelated" href="data:image/png;base64,${png}"/>`;
  };
  const ring = (point: number) =>
    markup`<circle cx="${corner(point)[0] + pointWidth / 2}" cy="${corner(point)[1] + pointHeight / 2}" r="${Math.max(9, pointWidth * 0.75)}" fill="none" stroke="${WRONG_COLOUR}" stroke-width="2"/>`;

  return markup`<g transform="translate(${MARGIN.left + (freeWidth - width) / 2} ${top})">
    ${title && markup`<text x="${width / 2}" y="-26" text-anchor="middle" font-weight="600" fill="${canvas.theme.text}">${title}</text>`}
    <g shape-rendering="crispEdges">${tile.state.length <= MOST_DRAWN_CELLS ? range(tile.state.length).map(cell) : image()}</g>
    ${loneFaults(tile).map(ring)}
    <g fill="${canvas.theme.muted}">
      <text y="-6">${count(region.col)}</text><text x="${width}" y="-6" text-anchor="end">${count(region.col + region.cols - 1)}</text>
      <text x="-6" y="10" text-anchor="end">${count(region.row)}</text><text x="-6" y="${height}" text-anchor="end">${count(region.row + region.rows - 1)}</text>
    </g></g>`;
}

export const heatmapSvg = (tile: Tile, scale: Scale, region: Region, canvas: Canvas): Markup =>
  markup`${cellsSvg({ tile, scale, region }, canvas)}${legendOf(scale, tile, canvas)}`;

/** The legend is the output's. */
export function heatmapPairSvg(input: Panel, output: Panel, canvas: Canvas): Markup {
  const half = { ...canvas, width: canvas.width / 2 };
  return markup`${cellsSvg(input, half)}<g transform="translate(${half.width} 0)">${cellsSvg(output, half)}</g>${legendOf(output.scale, output.tile, canvas)}`;
}
