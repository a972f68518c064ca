import type { SeriesOption } from 'echarts';
import { doublings, groupBy, unique } from '../../base/collections';
import { describeRun } from '../../model/describe';
import { problemOf } from '../../model/problems/catalogue';
import type { Snapshot } from '../../files/snapshot';
import { bytes, duration, prefixed } from '../../base/format';
import { fitLatency } from '../../measuring/latency-fit';
import { medianInterval } from '../../measuring/statistics';
import { isTimed, type TimedRun } from '../../model/run';
import { dotPlot } from './dot-plot';
import { onlyFirst, type Figure, type FigureMaker } from './figure';
import { describeGaps } from './gaps';
import { frame, legend, logAxis, segments, sideBySide, variantLine, ticked } from './parts';
import { seriesBySize, sizeAxisOf } from './size-series';
import { variantColour } from './theme';

const MOST_PANELS = 4;
const MOST_ROWS = 24;

const writeRate = (rate: number): string => prefixed(rate, 'B/s', 'round');

function measured({ request }: Snapshot, run: TimedRun) {
  const size = problemOf(run).work(run.params).bytes;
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

function atOneSize(snapshot: Snapshot, timed: TimedRun[]): Figure {
  const runs = timed.slice(0, MOST_ROWS);
  const dots = runs.map((run, row) => ({ row, variant: run.variant, ...measured(snapshot, run) }));
  const rows = runs.map((run) => describeRun(snapshot.request, run));
  return {
    title: `Bandwidth for ${bytes(dots[0]?.bytes ?? 0)}`,
    caption: `A small copy is mostly the fixed cost of starting it. Sweep the size to tell that latency from the peak bandwidth.${onlyFirst(runs.length, timed.length, 'run')}`,
    draw: (canvas) =>
      dotPlot(
        snapshot,
        { rows, panels: [{ title: '', dots }], axis: 'bandwidth', write: writeRate },
        canvas,
      ),
  };
}

/** One panel for each direction, or for each value of whatever else is swept. */
function overSizes(snapshot: Snapshot, axis: number): Figure {
  const lines = seriesBySize(snapshot, axis).map((series) => {
    const points = series.points.map(({ run }) => measured(snapshot, run));
    // A host copy slows as it outgrows each cache, so no one line fits it.
    return {
      ...series,
      points,
      link: series.points[0]?.run.ranOn === 'gpu' ? fitLatency(points) : undefined,
    };
  });
  const all = lines.flatMap(({ points }) => points);
  const sizes = all.map((point) => point.bytes);
  const [least, most] = [Math.min(...sizes), Math.max(...sizes)];
  const settings = [...groupBy(lines, ({ settingName }) => settingName)];
  const panels = settings.slice(0, MOST_PANELS);
  const fitted = lines.some(({ link }) => link)
    ? 'Latency and peak are fitted to time = latency + bytes / peak. '
    : '';
  return {
    title: 'Bandwidth by size',
    caption: `${fitted}Bars are 95% intervals.${onlyFirst(panels.length, settings.length, 'setting')}${describeGaps(snapshot)}`,
    draw({ theme, width }) {
      const { grids, titles } = sideBySide(
        theme,
        width,
        panels.map(([name]) => name),
        84,
      );
      const fits = panels.map(([, own], panel) => ({
        text: own
          .flatMap(({ variant, link }) =>
            link
              ? `${variant}: ${duration(link.latencyMs)}, ${prefixed(link.peakBytesPerSecond, 'B/s')}`
              : [],
          )
          .join('\n'),
        right: width - (grids[panel]?.left ?? 0) - (grids[panel]?.width ?? 0),
        bottom: 46,
        backgroundColor: theme.background,
        textStyle: {
          color: theme.text,
          fontSize: 11,
          fontWeight: 400,
          lineHeight: 15,
          align: 'right' as const,
        },
      }));
      return {
        ...frame(theme),
        legend: legend(theme, unique(lines.map(({ variant }) => variant))),
        title: [...titles, ...fits.filter(({ text }) => text)],
        grid: grids,
        xAxis: panels.map((_, gridIndex) => ({
          ...ticked(
            theme,
            'x',
            'size of the copy',
            (size) => bytes(size, 'round'),
            doublings(1, 2 ** 40, 4).filter((size) => size >= least / 1.5 && size <= most * 1.5),
          ),
          min: least / 1.5,
          max: most * 1.5,
          gridIndex,
        })),
        yAxis: panels.map((_, gridIndex) =>
          logAxis(
            theme,
            'y',
            gridIndex ? '' : 'bandwidth',
            gridIndex ? () => '' : writeRate,
            all.map(({ value }) => value),
            { gridIndex, nameGap: 68 },
          ),
        ),
        series: panels.flatMap(([, own], panel) =>
          own.flatMap(({ variant, points }): SeriesOption[] => {
            const axes = { xAxisIndex: panel, yAxisIndex: panel, name: variant };
            return [
              {
                ...variantLine(snapshot, theme, variant, variant),
                ...axes,
                data: points.map(({ bytes: x, value, tip }) => ({ value: [x, value], tip })),
              },
              segments(
                variantColour(variant, theme),
                points.map(({ bytes: x, low, high }) => [x, low, x, high]),
                axes,
              ),
            ];
          }),
        ),
      };
    },
  };
}

export const bandwidthFigure: FigureMaker = ({ snapshot }) => {
  const runs = snapshot.runs.filter(isTimed);
  const axis = sizeAxisOf(snapshot.request);
  if (runs.length === 0) return undefined;
  return axis === undefined ? atOneSize(snapshot, runs) : overSizes(snapshot, axis);
};
