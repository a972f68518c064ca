import { interpolateViridis } from 'd3-scale-chromatic';
import type { EChartsOption, SeriesOption } from 'echarts';
import { groupBy, leastBy, range, unique } from '../../base/collections';
import { describeRun, describeValue } from '../../model/describe';
import type { Snapshot } from '../../files/snapshot';
import { duration, list, percent } from '../../base/format';
import { medianInterval, spreadOf } from '../../measuring/statistics';
import { capitalised } from '../../explaining/naming';
import { COUNTED, countsOf, countText } from '../tables/counts';
import { sweepVerdicts } from '../tables/sweep-verdicts';
import { winnersByVariant } from '../../measuring/winners';
import { isTimed, type Run } from '../../model/run';
import { isContest, type Axis } from '../../model/sweep';
import { focusAmong, type Canvas, type Datum, type FigureMaker } from './figure';
import {
  categoryAxis,
  frame,
  haloedText,
  legend,
  linearAxis,
  logAxis,
  segments,
  variantLine,
} from './parts';
import { measureOf, valuesOf, variationOf, type Measure } from './sweep-measure';
import { variantColour } from './theme';

const labelsOf = ({ name, values }: Axis): string[] =>
  values.map((value) => describeValue(name, value));

/** Breaks a finding into lines, since a tooltip on a canvas does not wrap. */
const wrapped = (text: string): string => text.replace(/(.{1,56})(\s+|$)/g, '$1\n').trim();

function datumOf({ request, runs }: Snapshot, run: Run): Datum {
  const counts = countsOf(run);
  const outcome = isTimed(run)
    ? `${duration(run.timing.kernelMs.median)} ± ${percent(spreadOf(run.timing.kernelMs.samples))}`
    : counts
      ? COUNTED.map((what) => `${countText(counts, what)} ${what}`).join('\n')
      : wrapped(
          `${run.status === 'ok' ? 'Right, and not timed' : run.status}. ${run.findings[0]?.message ?? ''}`,
        );
  return { run: runs.indexOf(run), tip: `${describeRun(request, run)}\n${outcome}` };
}

function lines(
  snapshot: Snapshot,
  axis: Axis,
  measure: Measure,
  winners: Set<Run>,
  { theme }: Canvas,
): EChartsOption {
  const groups = [
    ...groupBy(
      snapshot.runs.filter(
        ({ status, ranOn }) =>
          status !== 'unavailable' && (measure.name === 'time' || ranOn === 'replay'),
      ),
      ({ variant }) => variant,
    ),
  ];
  const values = valuesOf(measure, snapshot.runs);
  const wide = !values.includes(0) && Math.max(...values) > 10 * Math.min(...values);
  const ordered = axis.values.every((value) => typeof value === 'number');
  const faults = snapshot.runs.filter(({ status }) =>
    ['refused', 'wrong', 'failed'].includes(status),
  );
  return {
    ...frame(theme),
    legend: legend(
      theme,
      groups.map(([variant]) => variant),
    ),
    grid: { left: 8, right: 16, top: 44, bottom: 42 },
    xAxis: categoryAxis(theme, 'x', axis.name, labelsOf(axis)),
    yAxis: [
      wide
        ? logAxis(theme, 'y', measure.name, measure.writeTick, values)
        : linearAxis(theme, 'y', measure.name, measure.writeTick),
      { type: 'value', show: false, min: 0, max: 1 },
    ],
    series: [
      ...groups.flatMap(([variant, group]): SeriesOption[] => {
        const points = group.flatMap((run) =>
          valuesOf(measure, [run]).map((value) => ({ run, value })),
        );
        const line = variantLine(snapshot, theme, variant, variant);
        const data = points.map(({ run, value }) => ({
          value: [run.at?.[0] ?? 0, value],
          label: {
            show: winners.has(run) || points.length <= 4,
            position: 'top' as const,
            ...haloedText(theme),
            formatter: () => `${winners.has(run) ? '★ ' : ''}${measure.write(value)}`,
          },
          ...datumOf(snapshot, run),
        }));
        const bars = group
          .filter(isTimed)
          .map(({ at: [x = 0] = [], timing }) => [
            x,
            medianInterval(timing.kernelMs.samples).low,
            x,
            medianInterval(timing.kernelMs.samples).high,
          ]);
        return [
          {
            ...line,
            symbolSize: 10,
            lineStyle: { ...line.lineStyle, opacity: Number(ordered) },
            labelLayout: { hideOverlap: true },
            data,
          },
          segments(variantColour(variant, theme), bars, { name: variant }),
        ];
      }),
      {
        type: 'scatter',
        yAxisIndex: 1,
        symbolSize: 26,
        itemStyle: { color: 'transparent', opacity: 1 },
        data: faults.map((run) => ({
          value: [run.at?.[0] ?? 0, 0.06],
          label: { show: true, color: theme.bad, formatter: () => `× ${run.status}` },
          ...datumOf(snapshot, run),
        })),
      },
    ],
  };
}

/** The first axis runs across. Every combination of the others is a row. */
function grid(
  snapshot: Snapshot,
  [across, ...others]: [Axis, ...Axis[]],
  runs: Run[],
  measure: Measure,
  winners: Set<Run>,
  { theme, width, height }: Canvas,
): EChartsOption {
  const rowKey = ({ at = [] }: Run) => at.slice(1).join();
  const keys = unique(runs.map(rowKey));
  const rows = keys.map((key) =>
    key
      .split(',')
      .map((index, axis) => labelsOf(others[axis] as Axis)[Number(index)])
      .join(', '),
  );
  const logs = valuesOf(measure, runs).filter(Boolean).map(Math.log);
  const [least, most] = logs.length > 0 ? [Math.min(...logs), Math.max(...logs)] : [0, 0];
  const fitsLabels = (width - 160) / across.values.length > 58 && (height - 50) / rows.length > 16;
  const data = runs.map((run) => {
    const value = measure.of(run);
    const shade =
      value === undefined ? undefined : Math.max(0, Math.log(value) - least) / (most - least || 1);
    const mark = ['pending', 'cancelled'].includes(run.status)
      ? ''
      : run.status === 'ok'
        ? '✓'
        : fitsLabels
          ? `× ${run.status}`
          : '×';
    const text =
      value !== undefined
        ? `${winners.has(run) ? '★ ' : ''}${fitsLabels ? measure.write(value) : ''}`
        : mark;
    return {
      value: [run.at?.[0] ?? 0, keys.indexOf(rowKey(run)), shade === undefined ? -1 : shade],
      label: {
        show: true,
        formatter: () => text,
        fontSize: 11,
        fontWeight: winners.has(run) ? 700 : 400,
        color: shade === undefined ? theme.muted : shade < 0.4 ? '#101318' : '#ffffff',
      },
      ...datumOf(snapshot, run),
    };
  });
  return {
    ...frame(theme),
    grid: { left: 8, right: logs.length > 0 ? 84 : 8, top: 8, bottom: 42 },
    xAxis: categoryAxis(theme, 'x', across.name, labelsOf(across)),
    yAxis: categoryAxis(theme, 'y', others.map(({ name }) => name).join(', '), rows),
    visualMap: {
      show: logs.length > 0,
      min: 0,
      max: 1,
      right: 0,
      top: 'middle',
      itemWidth: 10,
      hoverLink: false,
      text: [most, least].map((log) => measure.write(Math.exp(log))),
      textStyle: { color: theme.muted },
      inRange: { color: range(9).map((step) => interpolateViridis(1 - step / 8)) },
    },
    series: [
      {
        type: 'heatmap',
        data: data.filter(({ value }) => value[2] !== -1),
        itemStyle: { borderColor: theme.background, borderWidth: snapshot.recording ? 5 : 2 },
      },
      {
        type: 'heatmap',
        data: data
          .filter(({ value }) => value[2] === -1)
          .map((cell) => ({
            ...cell,
            itemStyle: { color: theme.rule, opacity: 1 },
            visualMap: false,
          })),
        itemStyle: { borderColor: theme.background, borderWidth: 2 },
      },
    ],
  };
}

function captionOf(measure: Measure, drawn: Run[], verdicts: string[]): string {
  const tooLarge = drawn.some((run) => run.ranOn === 'replay' && countsOf(run)?.isPartial)
    ? ' A launch that is too large to count whole is left out: use a smaller size.'
    : '';
  if (measure.name !== 'time') {
    const choice =
      variationOf(measure, drawn) > 0
        ? `Its ${measure.name} vary the most.`
        : 'None of them changes from point to point.';
    return `A replay has counts, not times. ${choice}${tooLarge}`;
  }
  if (drawn.some(isTimed))
    return verdicts.join(' ') || "Each point is the median of the kernel's time.";
  return drawn.some(({ ranOn }) => ranOn === 'replay')
    ? `A replay shows which points are right, but has no times.${tooLarge}`
    : 'No point has been timed.';
}

const lowestOf = (measure: Measure, runs: Run[], variant: string): Run | undefined =>
  leastBy(
    runs.filter((run) => run.variant === variant && measure.of(run) !== undefined),
    (run) => measure.of(run) ?? Infinity,
  );

export const sweepFigure: FigureMaker = ({ snapshot, focus }) => {
  const [first, ...others] = snapshot.request.sweep ?? [];
  const possible = snapshot.runs.filter(({ status }) => status !== 'unavailable');
  const kernels = possible.filter(({ ranOn }) => ranOn !== 'cpu');
  const variant = focusAmong(
    focus?.ranOn === 'cpu' || kernels.length === 0 ? possible : kernels,
    focus,
  )?.variant;
  if (!first || !variant) return undefined;
  const winners = new Set<Run>(
    isContest(snapshot.request) ? winnersByVariant(snapshot.runs).flat() : [],
  );
  const verdicts = sweepVerdicts(snapshot).filter(
    (verdict) => others.length === 0 || verdict.startsWith(`${variant}:`),
  );
  const names = list([first, ...others].map(({ name }) => name));
  const drawn = possible.filter((run) => others.length === 0 || run.variant === variant);
  const measure = measureOf(snapshot.request, drawn);
  const what = capitalised(measure.name);
  return {
    title: others.length > 0 ? `${what} of ${variant} by ${names}` : `${what} by ${names}`,
    caption: captionOf(measure, drawn, verdicts),
    variant: others.length > 0 ? variant : undefined,
    best: isContest(snapshot.request) ? lowestOf(measure, drawn, variant) : undefined,
    draw: (canvas) =>
      others.length > 0
        ? grid(
            snapshot,
            [first, ...others],
            snapshot.runs.filter((run) => run.variant === variant),
            measure,
            winners,
            canvas,
          )
        : lines(snapshot, first, measure, winners, canvas),
  };
};
