/** A snapshot's charts as SVG, without a DOM. */
import { FIGURES, viewsOf } from '../charts';
import { init } from '../charts/echarts';
import { provenance, type Canvas, type Figure, type Subject } from '../charts/figure';
import { FONT, LIGHT } from '../charts/theme';
import { describeRun } from '../describe';
import type { Snapshot } from '../files/snapshot';
import { firstLayer, layersOf, scaleOf, type Layer } from '../pictures/layers';
import { picturedRun, wholeMatrix } from '../pictures/subject';
import { isExact, unpackTile } from '../pictures/tile';
import { heatmapSvg } from './heatmap-svg';
import { Markup, markup, printable } from './markup';

export interface Picture {
  id: string;
  title: string;
  caption: string;
  /** What goes inside an svg element of the canvas's size. */
  draw(canvas: Canvas): Markup;
}

const PAPER: Canvas = { theme: LIGHT, width: 912, height: 440 };
const PADDING = 24;
const CHARACTERS_PER_LINE = 135;

const figurePicture = (id: string, figure: Figure): Picture => ({
  id,
  title: figure.title,
  caption: figure.caption,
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

function heatmapPicture({ snapshot, focus }: Subject, layer?: Layer): Picture | undefined {
  const run = picturedRun(snapshot, focus);
  const region = run && wholeMatrix(run);
  if (!run?.picture || !region) return undefined;
  const tile = unpackTile(run.picture);
  const overview = isExact(tile.window)
    ? ''
    : 'This is an overview, in which every bad cell still shows.';
  return {
    id: 'heatmap',
    title: `The output of ${describeRun(snapshot.request, run)}`,
    caption: [run.status === 'ok' ? 'Every cell is right.' : run.findings[0]?.message, overview]
      .join(' ')
      .trim(),
    draw: (canvas) =>
      heatmapSvg(
        tile,
        scaleOf(tile, layer && layersOf(tile).includes(layer) ? layer : firstLayer(run, tile), run),
        region,
        canvas,
      ),
  };
}

export function picturesOf(subject: Subject, layer?: Layer): Picture[] {
  return viewsOf(subject.snapshot.request.experiment).flatMap((view) => {
    if (view === 'heatmap') return heatmapPicture(subject, layer) ?? [];
    return Object.entries(FIGURES[view]).flatMap(([id, make]) => {
      const figure = make(subject);
      return figure ? [figurePicture(id, figure)] : [];
    });
  });
}

/** A file of its own, with its title, its caption and where its numbers came from. */
export function svgOf(picture: Picture, snapshot: Snapshot, canvas = PAPER): Markup {
  const { theme } = canvas;
  const wrap = (text: string) =>
    text.match(new RegExp(`\\S.{0,${CHARACTERS_PER_LINE}}(?=\\s|$)|\\S+`, 'g')) ?? [];
  const lines = [
    ...wrap(picture.caption),
    ...wrap([snapshot.title, provenance(snapshot)].filter(Boolean).join('. ')),
  ];
  const [width, top] = [canvas.width + 2 * PADDING, PADDING + 32];
  const height = top + canvas.height + 12 + 18 * lines.length + PADDING;
  return markup`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="${FONT}" font-size="12" role="img" aria-label="${picture.title}">
<rect width="${width}" height="${height}" fill="${theme.background}"/>
<text x="${PADDING}" y="${PADDING + 14}" font-size="16" font-weight="600" fill="${theme.text}">${picture.title}</text>
<g transform="translate(${PADDING} ${top})">${picture.draw(canvas)}</g>
${lines.map((line, index) => markup`<text x="${PADDING}" y="${top + canvas.height + 24 + 18 * index}" fill="${theme.muted}">${line}</text>`)}
</svg>`;
}
