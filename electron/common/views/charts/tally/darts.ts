import type { SeriesOption } from 'echarts';
import { range } from '../../../base/collections';
import { count } from '../../../base/format';
import { streamOf } from '../../pictures/philox';
import { focusAmong, type FigureMaker } from '../figure';
import { frame, linearAxis } from '../parts';
import { shade } from '../theme';
import { samplesOf } from '../../../judging/results/tally/estimate';

const MOST_DARTS = 2000;

interface Dart {
  x: number;
  y: number;
  hit: boolean;
}

export function firstDarts(seed: string, count: number): Dart[] {
  const wordAt = streamOf(seed, 0);
  return Array.from({ length: count }, (_, sample) => {
    const words = [wordAt(2 * sample), wordAt(2 * sample + 1)];
    const [x = 0, y = 0] = words.map((word) => Math.fround(word) * 2 ** -32);
    return { x, y, hit: x * x + Math.fround(y * y - 1) < 0 };
  });
}

export const dartsFigure: FigureMaker = ({ snapshot, focus }) => {
  const run = focusAmong(
    snapshot.runs.filter(({ curve }) => curve),
    focus,
  );
  if (!run) return undefined;
  const darts = firstDarts(String(run.params.seed), Math.min(MOST_DARTS, samplesOf(run)));
  const hits = darts.filter(({ hit }) => hit);
  return {
    title: `The first ${count(darts.length)} darts`,
    caption: `${count(hits.length)} of Philox's, for seed ${String(run.params.seed)}, fall inside.`,
    draw: ({ theme, width, height }) => {
      const side = Math.max(40, Math.min(width - 40, height - 30));
      const axis = (way: 'x' | 'y') =>
        linearAxis(theme, way, '', String, { min: 0, max: 1, interval: 1 });
      const scatter = (hit: boolean): SeriesOption => ({
        type: 'scatter',
        silent: true,
        progressive: 0,
        symbolSize: Math.max(2, side / 90),
        itemStyle: { color: shade(hit ? 'blue' : 'orange', theme) },
        data: darts.filter((dart) => dart.hit === hit).map(({ x, y }) => [x, y]),
      });
      const rim = range(65).map((step) => [
        Math.sin((step * Math.PI) / 128),
        Math.cos((step * Math.PI) / 128),
      ]);
      return {
        ...frame(theme),
        grid: {
          left: Math.max(24, (width - side) / 2),
          top: 8,
          width: side,
          height: side,
          outerBoundsMode: 'none',
        },
        xAxis: axis('x'),
        yAxis: axis('y'),
        series: [
          scatter(true),
          scatter(false),
          {
            type: 'line',
            symbol: 'none',
            silent: true,
            lineStyle: { color: theme.text, width: 1.25 },
            data: rim,
          },
        ],
      };
    },
  };
};
