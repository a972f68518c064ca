/** A snapshot's charts as SVG, without a DOM. */
import { FIGURES } from '../charts/catalogue';
import { viewsOf, type ChartView } from '../charts/view-names';
import { init } from '../charts/echarts';
import { provenance, type Canvas, type Figure, type Subject } from '../charts/figure';
import { FONT, LIGHT } from '../charts/theme';
import { sameJson } from '../../base/collections';
import { describeRequest, describeRun } from '../../model/describe';
import type { Snapshot } from '../../files/snapshot';
import { count } from '../../base/format';
import { firstLayer, layersOf, scaleOf, type Layer, type Scale } from '../pictures/layers';
import { picturedRun, wholeMatrix } from '../pictures/run-to-show';
import { isExact, unpackTile, windowOver, type Region, type Tile } from '../../model/tile';
import type { Run } from '../../model/run';
import { kernelPictures } from '../code/kernel-pictures';
import { heatmapPairSvg, heatmapSvg, type Panel } from './heatmap-svg';
import { Markup, markup, printable } from './markup';
import { wrapText } from './wrap-text';
import type { Picture } from '../pictures/picture';
import { picturedArray } from '../../model/pictured-array';
import { inputBeside, regionBeside } from '../pictures/beside';
import { inputTile } from '../pictures/inputs';

const PAPER: Canvas = { theme: LIGHT, width: 912, height: 440 };
const PADDING = 24;
const HEADING = { size: 16, line: 22 };
const TEXT = { size: 12, line: 18 };

export const figurePicture = (id: string, figure: Figure): Picture => ({
  id,
  title: figure.title,
  caption: figure.caption,
  variant: figure.variant,
  draw(canvas) {
    const chart = init(null, null, {
      renderer: 'svg',
      ssr: true,
      width: canvas.width,
      height: canvas.height,
    });
    try {
      chart.setOption(figure.draw(canvas));
      return new Markup(printable(chart.renderToSVGString()));
    } finally {
      chart.dispose();
    }
  },
});

/** A run's output, or a part of it, in one layer's colours. */
export interface Heatmap {
  run: Run;
  tile: Tile;
  /** The cells that the tile covers. */
  region: Region;
  scale: Scale;
}

function inputPanel({ run, tile, region, scale }: Heatmap): Panel | undefined {
  const input = inputBeside(run);
  if (!input) return undefined;
  const { array, overview } = input;
  const part = regionBeside(input, region);
  const points = Math.max(tile.window.height, tile.window.width);
  return {
    title: array.name,
    region: part,
    tile: sameJson(part, input.whole) ? overview : inputTile(array, windowOver(part, points)),
    scale: scale.layer === 'value' ? scale : scaleOf(overview, 'value', run),
  };
}

export function heatmapPicture({ request }: Snapshot, heatmap: Heatmap): Picture {
  const { run, tile, region, scale } = heatmap;
  const side = (name: string, first: number, cells: number) =>
    `${name} ${count(first)} to ${count(first + cells - 1)}`;
  const sentences = [
    run.status === 'ok' ? 'Every cell is right.' : run.findings[0]?.message,
    !sameJson(region, wholeMatrix(run)) &&
      `These are ${side('rows', region.row, region.rows)} and ${side('columns', region.col, region.cols)}.`,
    !isExact(tile.window) && 'This is an overview, in which every bad cell still shows.',
  ];
  return {
    id: 'heatmap',
    title: `The output of ${describeRun(request, run)}`,
    caption: sentences.filter(Boolean).join(' '),
    variant: run.variant,
    draw: (canvas) => {
      const input = inputPanel(heatmap);
      if (!input) return heatmapSvg(tile, scale, region, canvas);
      return heatmapPairSvg(input, { ...heatmap, title: picturedArray(run)?.name }, canvas);
    },
  };
}

function savedHeatmap({ snapshot, focus }: Subject, wanted?: Layer): Picture | undefined {
  const run = picturedRun(snapshot, focus);
  const region = run && wholeMatrix(run);
  if (!run?.picture || !region) return undefined;
  const tile = unpackTile(run.picture);
  const layer = wanted && layersOf(tile).includes(wanted) ? wanted : firstLayer(run, tile);
  return heatmapPicture(snapshot, {
    run,
    tile,
    region,
    scale: scaleOf(tile, layer, run, inputBeside(run)?.overview),
  });
}

export function picturesIn(
  view: ChartView | 'heatmap',
  subject: Subject,
  layer?: Layer,
): Picture[] {
  if (view === 'heatmap') return [savedHeatmap(subject, layer) ?? []].flat();
  return Object.entries(FIGURES[view]).flatMap(([id, make]) => {
    const figure = make(subject);
    return figure ? [figurePicture(id, figure)] : [];
  });
}

export const picturesOf = (subject: Subject, layer?: Layer): Picture[] => [
  ...viewsOf(subject.snapshot.request).flatMap((view) => picturesIn(view, subject, layer)),
  ...kernelPictures(subject),
];

/** A file of its own, with its title, its caption, its size and where its numbers came from. */
export function svgOf(picture: Picture, snapshot: Snapshot, paper = PAPER): Markup {
  const source = `${describeRequest(snapshot.request)}. ${provenance(snapshot)}`;
  return svgWith(picture, [snapshot.title ?? '', source], paper);
}

export function svgWith(picture: Picture, footer: string[], paper = PAPER): Markup {
  const canvas = { ...paper, height: picture.heightAt?.(paper.width) ?? paper.height };
  const { theme } = canvas;
  const headings = wrapText(picture.title, canvas.width, HEADING.size);
  const lines = [picture.caption, ...footer].flatMap((text) =>
    wrapText(text, canvas.width, TEXT.size),
  );
  const width = canvas.width + 2 * PADDING;
  const top = PADDING + HEADING.line * headings.length + 10;
  const bottom = top + canvas.height + 12;
  const height = bottom + TEXT.line * lines.length + PADDING;
  return markup`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="${FONT}" font-size="${TEXT.size}" role="img" aria-label="${picture.title}">
<rect width="${width}" height="${height}" fill="${theme.background}"/>
${headings.map((line, index) => markup`<text x="${PADDING}" y="${PADDING + 14 + HEADING.line * index}" font-size="${HEADING.size}" font-weight="600" fill="${theme.text}">${line}</text>`)}
<g transform="translate(${PADDING} ${top})">${picture.draw(canvas)}</g>
${lines.map((line, index) => markup`<text x="${PADDING}" y="${bottom + 12 + TEXT.line * index}" fill="${theme.muted}">${line}</text>`)}
</svg>`;
}
