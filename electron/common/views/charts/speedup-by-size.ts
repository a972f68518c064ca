/** The speedup chart of a sweep over size. */
import type { EChartsOption, SeriesOption } from 'echarts';
import { leastBy, sameJson, unique } from '../../base/collections';
import { speedupOf } from '../../measuring/speedup';
import { type Clock } from '../../model/run';
import { type Canvas, type Figure, type Subject } from './figure';
import { describeGaps } from './gaps';
import {
  frame,
  legend,
  logAxis,
  rule,
  segments,
  sideBySide,
  variantLine,
  type Corner,
} from './parts';
import { seriesBySize, settingStyle, sizeAxis, sizeName } from './size-series';
import { variantColour } from './theme';

import { clocksFor, pinnedHint, tipOf, writeRatio } from './speedup-parts';
import { bestLine, outcomeOf, outcomeWithCopies } from './break-even';
import { BOTH_MEMORIES } from '../../model/sweep';

const BEST_LINE = { width: 2.5, opacity: 1, type: [2, 3] };

/**
 * A sweep of ordinary and pinned memory would draw every line twice. Pinning changes only the copies,
 * so it gets one line, end to end: its best.
 */
function linesOf({ snapshot, baseline }: Subject, axis: number, clock: Clock) {
  const baselines = snapshot.runs.filter(({ variant }) => variant === baseline);
  const lines = seriesBySize(snapshot, axis)
    .map((series) => ({
      ...series,
      isBest: false,
      points: series.points.flatMap((point) => {
        const comparison = speedupOf(point.run, baselines, baseline, clock);
        return comparison ? [{ ...point, comparison }] : [];
      }),
    }))
    .filter(({ points }) => points.length > 0);
  const others = snapshot.request.sweep?.filter((_, index) => index !== axis);
  if (!sameJson(others, [BOTH_MEMORIES])) return lines;

  const isPinned = ({ points: [first] }: (typeof lines)[number]) =>
    first?.run.params.memory === 'pinned';
  const onGpu = lines
    .filter(isPinned)
    .map(({ points }) => points)
    .filter(([first]) => first?.run.ranOn === 'gpu');
  const best = clock === 'endToEndMs' && bestLine(onGpu);
  return lines.flatMap((line) => {
    if (!isPinned(line)) return [{ ...line, name: line.variant }];
    return line.points === best ? [{ ...line, name: `${line.variant}, pinned`, isBest: true }] : [];
  });
}

/** The baseline's name goes where the fewest points lie close to its line. */
function freestCorner(lines: number[][]): Corner {
  const [starts, ends] = [
    lines.flatMap((at) => at.slice(0, 2)),
    lines.flatMap((at) => at.slice(-2)),
  ];
  const between = (ratios: number[], low: number, high: number) =>
    ratios.filter((ratio) => ratio > low && ratio < high).length;
  const crowds: [Corner, number][] = [
    ['insideStartTop', between(starts, 0.9, 2.5)],
    ['insideEndTop', between(ends, 0.9, 2.5)],
    // Below the line there is room only if some point is.
    ['insideEndBottom', between(lines.flat(), 0, 0.5) > 0 ? between(ends, 0.4, 1.1) : Infinity],
  ];
  return leastBy(crowds, ([, crowd]) => crowd)?.[0] ?? 'insideStartTop';
}

export function speedupBySize(subject: Subject, axis: number): Figure | undefined {
  const { snapshot, baseline } = subject;
  const linesBy = (clock: Clock) => linesOf(subject, axis, clock);
  const all = linesBy('kernelMs').flatMap(({ points }) => points);
  if (all.length === 0) return undefined;

  const name = sizeName(snapshot.request, axis);
  const panels = clocksFor(all.map(({ run }) => run)).map(([clock, title]) => {
    const lines = linesBy(clock);
    const onGpu = lines.map(({ points }) => points).filter(([first]) => first?.run.ranOn === 'gpu');
    return {
      clock,
      title,
      lines,
      ...(clock === 'kernelMs' ? outcomeOf : outcomeWithCopies)(onGpu, name),
    };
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
      legend: legend(theme, unique(panels.flatMap(({ lines }) => lines.map((line) => line.name)))),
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
      series: panels.flatMap(({ clock, lines, marks }, panel): SeriesOption[] => {
        const axes = { xAxisIndex: panel, yAxisIndex: panel };
        const evenMarks = marks.map(({ size, label }, nth) => ({
          ...rule(theme, { xAxis: size }, ''),
          label: {
            formatter: () => label,
            color: theme.muted,
            // Left of it the curves are low, so the top is free.
            position: 'end' as const,
            distance: 0,
            padding: [4 + 16 * nth, 4, 4, 4],
            verticalAlign: 'top' as const,
            align: all.some((point) => 2 * point.size < size)
              ? ('right' as const)
              : ('left' as const),
          },
        }));
        const corner = freestCorner(
          lines.map(({ points }) => points.map(({ comparison }) => comparison.speedup)),
        );
        return [
          {
            type: 'line',
            ...axes,
            data: [],
            markLine: rule(theme, { yAxis: 1 }, baseline, corner),
          },
          ...evenMarks.map((markLine): SeriesOption => ({
            type: 'line',
            ...axes,
            data: [],
            markLine,
          })),
          ...lines.flatMap(({ name: label, variant, setting, isBest, points }): SeriesOption[] => {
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
                lineStyle: {
                  ...line.lineStyle,
                  ...settingStyle(setting),
                  ...(isBest && BEST_LINE),
                },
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
    caption: `${whole ? `Counting the kernel alone, the GPU ${alone}. With the copies counted, ${whole}.${pinnedHint(subject)} ` : ''}Bars are 95% intervals.${describeGaps(snapshot)}`,
    draw,
  };
}
