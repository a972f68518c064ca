import type { SeriesOption } from 'echarts';
import { describeRun } from '../describe';
import { experimentNamed } from '../experiments';
import type { Snapshot } from '../files/snapshot';
import { bytes, duration, prefixed } from '../format';
import { fitLink } from '../measuring/fit';
import { medianInterval } from '../measuring/statistics';
import { isTimed, type TimedRun } from '../run';
import { dotPlot } from './dot-plot';
import type { Figure, FigureMaker } from './figure';
import { frame, legend, logAxis, segments, variantLine } from './parts';
import { seriesBySize, settingStyle, sizeAxis, sizeAxisOf } from './size-series';
import { variantColour } from './theme';

const writeRate = (rate: number): string => prefixed(rate, 'B/s', 'round');

function measured({ request }: Snapshot, run: TimedRun) {
  const size = experimentNamed(run.experiment).work(run.params).bytes;
  const { median: ms, samples } = run.timing.kernelMs;
  const interval = medianInterval(samples);
  const [value, low, high] = [ms, interval.high, interval.low].map(
    (time) => size / (time / 1000),
  ) as [number, number, number];
  const label = prefixed(value, 'B/s');
  return {
    bytes: size,
    ms,
    value,
    low,
    high,
    label,
    tip: `${describeRun(request, run)}\n${bytes(size)} in ${duration(ms)}: ${label}`,
  };
}

function atOneSize(snapshot: Snapshot, runs: TimedRun[]): Figure {
  const dots = runs.map((run, row) => ({ row, variant: run.variant, ...measured(snapshot, run) }));
  const rows = runs.map((run) => describeRun(snapshot.request, run));
  return {
    title: `Bandwidth for ${bytes(dots[0]?.bytes ?? 0)}`,
    caption:
      'A small copy is mostly the fixed cost of starting it. Sweep the size to tell that latency from the peak bandwidth.',
    draw: (canvas) =>
      dotPlot(
        snapshot,
        { rows, panels: [{ title: '', dots }], axis: 'bandwidth', write: writeRate },
        canvas,
      ),
  };
}

function overSizes(snapshot: Snapshot, axis: number): Figure {
  const lines = seriesBySize(snapshot, axis).map((series) => {
    const points = series.points.map(({ run }) => measured(snapshot, run));
    // A host copy slows as it outgrows each cache, so no one line fits it.
    return {
      ...series,
      points,
      link: series.points[0]?.run.ranOn === 'gpu' ? fitLink(points) : undefined,
    };
  });
  const all = lines.flatMap(({ points }) => points);
  const fits = lines.flatMap(({ name, link }) =>
    link
      ? [
          `${name.replace('direction ', '')}: ${duration(link.latencyMs)}, ${prefixed(link.peakBytesPerSecond, 'B/s')}`,
        ]
      : [],
  );
  return {
    title: 'Bandwidth by size',
    caption:
      fits.length > 0
        ? `Latency and peak, fitted to time = latency + bytes / peak. ${fits.join(' · ')}.`
        : 'Bars are 95% intervals.',
    draw: ({ theme }) => ({
      ...frame(theme),
      legend: {
        ...legend(
          theme,
          lines.map(({ name }) => name),
        ),
        type: 'plain',
        formatter: (name: string) => name.replace('direction ', ''),
      },
      grid: { left: 8, right: 16, top: lines.length > 4 ? 56 : 36, bottom: 42 },
      xAxis: sizeAxis(
        theme,
        'size of the copy',
        all.map((point) => point.bytes),
        (size) => bytes(size, 'round'),
      ),
      yAxis: logAxis(
        theme,
        'y',
        'bandwidth',
        writeRate,
        all.map(({ value }) => value),
      ),
      series: lines.flatMap(({ name, variant, setting, points }): SeriesOption[] => {
        const line = variantLine(snapshot, theme, variant, name);
        return [
          {
            ...line,
            lineStyle: { ...line.lineStyle, ...settingStyle(setting) },
            symbolSize: setting ? 4 : 7,
            data: points.map(({ bytes: x, value, tip }) => ({ value: [x, value], tip })),
          },
          segments(
            variantColour(variant, theme),
            points.map(({ bytes: x, low, high }) => [x, low, x, high]),
            { name },
          ),
        ];
      }),
    }),
  };
}

export const bandwidthFigure: FigureMaker = ({ snapshot }) => {
  const runs = snapshot.runs.filter(isTimed);
  const axis = sizeAxisOf(snapshot.request);
  if (runs.length === 0) return undefined;
  return axis === undefined ? atOneSize(snapshot, runs.slice(0, 24)) : overSizes(snapshot, axis);
};
