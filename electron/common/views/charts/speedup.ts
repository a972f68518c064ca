import type { EChartsOption, SeriesOption } from 'echarts';
import { leastBy } from '../../base/collections';
import { describeRun } from '../../model/describe';
import { count, duration, times } from '../../base/format';
import { breakEven, isBehind, speedupOf } from '../../measuring/speedup';
import type { Comparison } from '../../measuring/statistics';
import { isTimed, type Clock, type TimedRun, ownIfAny } from '../../model/run';
import { dotPlot } from './dot-plot';
import { onlyFirst, type Canvas, type Figure, type FigureMaker, type Subject } from './figure';
import { describeGaps } from './gaps';
import { frame, legend, logAxis, rule, segments, sideBySide, variantLine } from './parts';
import { seriesBySize, settingStyle, sizeAxis, sizeAxisOf, sizeName } from './size-series';
import { variantColour } from './theme';
import { timesSoFar } from './times-so-far';

const CLOCKS: [Clock, string][] = [
  ['kernelMs', 'Kernel only'],
  ['endToEndMs', 'End to end, with copies'],
];
const MOST_ROWS = 24;

const writeRatio = (ratio: number): string =>
  ratio >= 1000 ? `${count(ratio)}×` : times(ratio, 'round');

function tipOf(
  { snapshot, baseline }: Subject,
  run: TimedRun,
  clock: Clock,
  { speedup, low, high, verdict }: Comparison,
): string {
  const interval = low < high ? `\n95% between ${times(low)} and ${times(high)}` : '';
  return `${describeRun(snapshot.request, run)}\n${duration(run.timing[clock].median)}: ${times(speedup)} ${baseline} (${verdict})${interval}`;
}

/** On the CPU the two clocks are the same, so without a GPU run there is one panel. */
const clocksFor = (runs: TimedRun[]): [Clock, string][] =>
  CLOCKS.slice(0, runs.some(({ ranOn }) => ranOn === 'gpu') ? 2 : 1);

function atOneSize(subject: Subject): Figure | undefined {
  const { snapshot, baseline } = subject;
  const compare = (run: TimedRun, clock: Clock) => speedupOf(run, snapshot.runs, baseline, clock);
  const compared = snapshot.runs.filter(isTimed).filter((run) => compare(run, 'kernelMs'));
  const runs = compared.slice(0, MOST_ROWS);
  const onGpu = runs.filter(({ ranOn }) => ranOn === 'gpu');
  const best = leastBy(
    ownIfAny(onGpu.length > 0 ? onGpu : runs),
    (run) => -(compare(run, 'kernelMs')?.speedup ?? 0),
  );
  if (!best) return undefined;

  const panels = clocksFor(runs).map(([clock, title]) => ({
    title,
    dots: runs.flatMap((run, row) => {
      const comparison = compare(run, clock);
      if (!comparison) return [];
      const { speedup: value, low, high } = comparison;
      return [
        {
          row,
          variant: run.variant,
          value,
          low,
          high,
          label: times(value),
          tip: tipOf(subject, run, clock, comparison),
        },
      ];
    }),
  }));
  const [alone, whole] = CLOCKS.map(([clock]) => times(compare(best, clock)?.speedup ?? NaN));
  const rows = runs.map((run) => describeRun(snapshot.request, run));
  return {
    title: `Speedup over ${baseline}`,
    caption: `${describeRun(snapshot.request, best)} runs at ${alone} the speed of ${baseline}${best.ranOn === 'gpu' ? `, and at ${whole} once its data must come from the host and go back` : ''}. Thick bars are 95% intervals.${onlyFirst(runs.length, compared.length, 'run')}${describeGaps(snapshot)}`,
    draw: (canvas) =>
      dotPlot(
        snapshot,
        {
          rows,
          panels,
          axis: `speed against ${baseline}`,
          write: writeRatio,
          origin: { value: 1, label: baseline },
        },
        canvas,
      ),
  };
}

interface SizePoint {
  size: number;
  run: TimedRun;
  comparison: Comparison;
}

/** How the GPU's lines fare: from which size one wins, or how far they were followed in vain. */
function outcomeOf(lines: SizePoint[][], name: string): { even?: SizePoint; text: string } {
  const even = leastBy(
    lines.flatMap((points) => breakEven(points) ?? []),
    ({ size }) => size,
  );
  if (even) {
    const sure = even.comparison.verdict === 'faster' ? '' : ', on few samples';
    return { even, text: `wins from ${name} = ${count(even.size)} (${even.run.variant}${sure})` };
  }
  const ends = lines.flatMap((points) => points.at(-1) ?? []);
  const largest = `${name} = ${count(Math.max(...ends.map(({ size }) => size)))}, the largest size compared`;
  return ends.every(({ comparison }) => isBehind(comparison))
    ? { text: `is not ahead at ${largest}` }
    : { text: `is too close to call at ${largest}` };
}

function overSizes(subject: Subject, axis: number): Figure | undefined {
  const { snapshot, baseline } = subject;
  const baselines = snapshot.runs.filter(({ variant }) => variant === baseline);
  const linesBy = (clock: Clock) =>
    seriesBySize(snapshot, axis)
      .map((series) => ({
        ...series,
        points: series.points.flatMap((point) => {
          const comparison = speedupOf(point.run, baselines, baseline, clock);
          return comparison ? [{ ...point, comparison }] : [];
        }),
      }))
      .filter(({ points }) => points.length > 0);
  const all = linesBy('kernelMs').flatMap(({ points }) => points);
  if (all.length === 0) return undefined;

  const name = sizeName(snapshot.request, axis);
  const panels = clocksFor(all.map(({ run }) => run)).map(([clock, title]) => {
    const lines = linesBy(clock);
    const onGpu = lines.map(({ points }) => points).filter(([first]) => first?.run.ranOn === 'gpu');
    return { clock, title, lines, ...outcomeOf(onGpu, name) };
  });
  const [alone, whole] = panels.map(({ text }) => text);

  function draw({ theme, width }: Canvas): EChartsOption {
    const { grids, titles } = sideBySide(
      theme,
      width,
      panels.map(({ title }) => title),
      68,
    );
    const ratios = [
      1,
      ...panels.flatMap(({ lines }) =>
        lines.flatMap(({ points }) => points.map(({ comparison }) => comparison.speedup)),
      ),
    ];
    return {
      ...frame(theme),
      legend: legend(
        theme,
        linesBy('kernelMs').map((line) => line.name),
      ),
      title: titles,
      grid: grids,
      xAxis: panels.map((_, gridIndex) => ({
        ...sizeAxis(
          theme,
          name,
          all.map(({ size }) => size),
        ),
        gridIndex,
      })),
      yAxis: panels.map((_, gridIndex) =>
        logAxis(
          theme,
          'y',
          gridIndex ? '' : `speed against ${baseline}`,
          gridIndex ? () => '' : writeRatio,
          ratios,
          { gridIndex, nameGap: 52 },
        ),
      ),
      series: panels.flatMap(({ clock, lines, even }, panel): SeriesOption[] => {
        const axes = { xAxisIndex: panel, yAxisIndex: panel };
        const evenMark = even && {
          ...rule(theme, { xAxis: even.size }, ''),
          label: {
            formatter: () => 'break-even',
            color: theme.muted,
            // Left of it the curves are low, so the top is free.
            position: 'end' as const,
            distance: 0,
            padding: 4,
            verticalAlign: 'top' as const,
            align: all.some(({ size }) => 2 * size < even.size)
              ? ('right' as const)
              : ('left' as const),
          },
        };
        return [
          { type: 'line', ...axes, data: [], markLine: rule(theme, { yAxis: 1 }, baseline) },
          { type: 'line', ...axes, data: [], markLine: evenMark },
          ...lines.flatMap(({ name: label, variant, setting, points }): SeriesOption[] => {
            const line = variantLine(snapshot, theme, variant, label);
            const data = points.map(({ size, run, comparison }) => ({
              value: [size, comparison.speedup],
              tip: tipOf(subject, run, clock, comparison),
            }));
            const bars = points.map(({ size, comparison: { low, high } }) => [
              size,
              low,
              size,
              high,
            ]);
            return [
              {
                ...line,
                ...axes,
                lineStyle: { ...line.lineStyle, ...settingStyle(setting) },
                data,
              },
              segments(variantColour(variant, theme), bars, { ...axes, name: label }),
            ];
          }),
        ];
      }),
    };
  }
  return {
    title: `Speedup over ${baseline}, by size`,
    caption: `${whole ? `Counting the kernel alone, the GPU ${alone}. With the copies counted it ${whole}. ` : ''}Bars are 95% intervals.${describeGaps(snapshot)}`,
    draw,
  };
}

export const speedupFigure: FigureMaker = (subject) => {
  const axis = sizeAxisOf(subject.snapshot.request);
  const figure = axis === undefined ? atOneSize(subject) : overSizes(subject, axis);
  return figure ?? timesSoFar(subject);
};
