/** One overlapped pass: what each of its three streams does, chunk by chunk. */
import type { CustomSeriesOption } from 'echarts';
import { duration } from '../../base/format';
import type { Run } from '../../model/run';
import { inTurnMs, overlappedMs, phaseLabel } from '../tables/profile';
import { focusAmong, type FigureMaker } from './figure';
import { categoryAxis, frame, linearAxis } from './parts';
import { PHASE_HUES, shade, type Theme } from './theme';

export const STREAMS = ['copy-in', 'kernel', 'copy-back'] as const;

/** One stream's chunks in some runs. `top` and `height` are pixels, from the middle of a row. */
export function chunkSeries(
  stream: (typeof STREAMS)[number],
  theme: Theme,
  rows: { run: Run; row: number; originMs: number }[],
  { top, height }: { top: number; height: number },
): CustomSeriesOption {
  const colour = shade(PHASE_HUES[stream], theme);
  return {
    type: 'custom',
    name: phaseLabel(stream),
    itemStyle: { color: colour },
    encode: { x: [0, 1], y: 2 },
    data: rows.flatMap(({ run, row, originMs }) => {
      const spans = run.profile?.overlap?.filter(({ name }) => name === stream) ?? [];
      return spans.map(({ chunk, startMs, endMs }) => ({
        value: [originMs + startMs, originMs + endMs, row],
        tip: `${phaseLabel(stream)}, chunk ${chunk + 1}: ${duration(Math.max(0, endMs - startMs))}`,
      }));
    }),
    renderItem(_, api) {
      const [left = 0, middle = 0] = api.coord([api.value(0), api.value(2)]);
      const [right = 0] = api.coord([api.value(1), api.value(2)]);
      // A gap tells the chunks apart, and the shortest kernel stays in sight.
      const width = Math.max(1.5, right - left - 1);
      return {
        type: 'rect',
        shape: { x: left, y: middle + top, width, height },
        style: { fill: colour },
      };
    },
  };
}

export const overlapFigure: FigureMaker = ({ snapshot, focus }) => {
  const run = focusAmong(
    snapshot.runs.filter(({ profile }) => profile?.overlap),
    focus,
  );
  if (!run) return undefined;
  const totalMs = overlappedMs(run) ?? 0;
  return {
    title: `The three streams of ${run.variant}`,
    caption: `While one chunk is worked on, others are copied. That took ${duration(totalMs)}, and the same steps one after another ${duration(inTurnMs(run))}.`,
    draw: ({ theme, height }) => {
      const rowHeight = Math.min(72, (height - 56) / STREAMS.length);
      return {
        ...frame(theme),
        grid: { left: 8, right: 16, top: 8, height: rowHeight * STREAMS.length },
        xAxis: linearAxis(theme, 'x', 'time', (ms) => duration(ms, 'round'), { splitNumber: 3 }),
        yAxis: categoryAxis(theme, 'y', '', STREAMS.map(phaseLabel)),
        series: STREAMS.map((stream, row) =>
          chunkSeries(stream, theme, [{ run, row, originMs: 0 }], {
            top: -0.35 * rowHeight,
            height: 0.7 * rowHeight,
          }),
        ),
      };
    },
  };
};
