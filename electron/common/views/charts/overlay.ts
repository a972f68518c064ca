/** Two snapshots' times on one axis. */
import type { SeriesOption } from 'echarts';
import type { SnapshotComparison } from '../tables/compare';
import { duration, times } from '../../base/format';
import type { Figure } from './figure';
import { categoryAxis, frame, legend, logAxis, segments, linearAxis } from './parts';
import { shade } from './theme';

/** With more, an exported chart has no room to name each. */
export const MOST_ROWS = 24;

export function overlayFigure(comparison: SnapshotComparison): Figure | undefined {
  const timed = comparison.pairs.flatMap(({ name, kernelMs }) =>
    kernelMs ? [{ name, ...kernelMs }] : [],
  );
  const pairs = timed.slice(-MOST_ROWS);
  if (pairs.length === 0) return undefined;
  return {
    title: 'Time against the baseline',
    caption: `Further left is faster.${pairs.length < timed.length ? ` These are the last ${pairs.length} of ${timed.length} pairs.` : ''}`,
    draw: ({ theme, height }) => {
      const all = pairs.flatMap(({ baseline, subject }) => [baseline, subject]);
      const write = (ms: number) => duration(ms, 'round');
      const dots = (
        side: 'baseline' | 'subject',
        name: string,
        itemStyle: object,
      ): SeriesOption => ({
        type: 'scatter',
        name,
        z: 5,
        symbolSize: side === 'baseline' ? 13 : 9,
        itemStyle: { opacity: 1, ...itemStyle },
        data: pairs.map((pair, row) => ({
          value: [pair[side], row],
          tip: `${pair.name}\n${name}: ${duration(pair[side])}\n${times(pair.speedup)}, ${pair.verdict}`,
        })),
      });
      return {
        ...frame(theme),
        legend: legend(theme, ['baseline', 'this run']),
        grid: {
          left: 24 + 7 * Math.max(...pairs.map(({ name }) => Math.min(name.length, 40))),
          right: 24,
          top: 28,
          height: Math.min(height - 72, 120 * pairs.length),
        },
        xAxis:
          Math.max(...all) > 5 * Math.min(...all)
            ? logAxis(theme, 'x', 'time', write, all)
            : linearAxis(theme, 'x', 'time', write),
        yAxis: categoryAxis(
          theme,
          'y',
          '',
          pairs.map(({ name }) => name),
          { axisLabel: { color: theme.text, interval: 0 } },
        ),
        series: [
          segments(
            theme.muted,
            pairs.map(({ baseline, subject }, row) => [baseline, row, subject, row]),
          ),
          dots('baseline', 'baseline', {
            color: theme.background,
            borderColor: theme.muted,
            borderWidth: 2,
          }),
          dots('subject', 'this run', { color: shade('blue', theme) }),
        ],
      };
    },
  };
}
