/** The estimate of π, and its error, as the samples grow. */
import type { LineSeriesOption, SeriesOption } from 'echarts';
import { range, unique } from '../../../base/collections';
import type { Snapshot } from '../../../files/snapshot';
import { count, digits, prefixed } from '../../../base/format';
import { isFaulty } from '../../../model/run';
import { bandTitle, biasOrNoise, curvesOf, onlyVariant, type Curve } from './curves';
import type { FigureMaker } from '../figure';
import { frame, legend, linearAxis, logAxis, markOf, rule } from '../parts';
import { seriesColour, variantColour, type Theme } from '../theme';
import {
  deviationsOf,
  samplesOf,
  standardError,
  Z95,
} from '../../../judging/results/tally/estimate';

const writeCount = (value: number): string => prefixed(value, '', 'round');
const writePower = (value: number): string =>
  value < 1e-3 ? value.toExponential(0) : String(value);

function lineOf(
  snapshot: Snapshot,
  theme: Theme,
  curves: Curve[],
  index: number,
  y: (estimate: number) => number,
): LineSeriesOption {
  const { run, name, points } = curves[index] as Curve;
  const byVariant = unique(curves.map((curve) => curve.run.variant)).length === curves.length;
  const { lineStyle, itemStyle } = markOf(
    snapshot,
    theme,
    byVariant ? variantColour(run.variant, theme) : seriesColour(index, theme),
  );
  return {
    type: 'line',
    name,
    symbol: 'circle',
    showAllSymbol: true,
    lineStyle: { ...lineStyle, width: 1.5 },
    itemStyle,
    data: points.map(([samples, estimate], at) => ({
      value: [samples, y(estimate)],
      symbolSize: at === points.length - 1 ? 7 : 8,
      itemStyle: { opacity: Number(at === points.length - 1) },
      tip: `${name}\n${estimate.toFixed(6)} after ${count(samples)}\n${digits(deviationsOf(estimate, samples))} standard errors from π`,
    })),
  };
}

/** From the first point worth showing to the last that was asked for, evenly on a log axis. */
function spanOf(curves: Curve[]): number[] {
  const last = Math.max(2, ...curves.map(({ run }) => samplesOf(run)));
  const first = Math.min(
    last / 2,
    Math.max(
      Math.min(100, last / 100),
      Math.min(...curves.map(({ points }) => points[0]?.[0] ?? last)),
    ),
  );
  return range(65).map((step) => first * (last / first) ** (step / 64));
}

export const convergenceFigure: FigureMaker = (subject) => {
  const curves = curvesOf(subject);
  const told =
    curves.find(({ run }) => run === subject.focus && isFaulty(run)) ??
    curves.find(({ run }) => isFaulty(run)) ??
    curves.find(({ run }) => run === subject.focus) ??
    curves[0];
  if (!told) return undefined;
  const span = spanOf(curves);
  const [first = 1, last = 2] = [span[0], span.at(-1)];
  const ends = curves.map(({ points }) => Math.abs((points.at(-1)?.[1] ?? Math.PI) - Math.PI));
  const reach = Math.max(1.25 * Z95 * standardError(first), ...ends.map((end) => 1.15 * end));
  return {
    title: bandTitle(curves),
    variant: onlyVariant(curves),
    caption: biasOrNoise(told),
    draw: ({ theme }) => {
      const edge = (
        name: string,
        y: (halfWidth: number) => number,
        more: object,
      ): SeriesOption => ({
        type: 'line',
        name,
        stack: 'band',
        stackStrategy: 'all',
        symbol: 'none',
        silent: true,
        lineStyle: { opacity: 0 },
        data: span.map((samples) => [samples, y(Z95 * standardError(samples))]),
        ...more,
      });
      return {
        ...frame(theme),
        legend: legend(
          theme,
          curves.map(({ name }) => name),
        ),
        grid: { left: 8, right: 20, top: 32, bottom: 42 },
        xAxis: logAxis(theme, 'x', 'samples', writeCount, [first, last], {
          min: first,
          max: last * 1.1,
        }),
        yAxis: linearAxis(
          theme,
          'y',
          'estimate of π',
          (value) => String(Number(value.toPrecision(7))),
          {
            min: Math.PI - reach,
            max: Math.PI + reach,
            axisLabel: { color: theme.muted, showMinLabel: false, showMaxLabel: false },
          },
        ),
        series: [
          edge('floor', (half) => Math.PI - half, {
            markLine: {
              ...rule(theme, { yAxis: Math.PI }, ''),
              precision: 10,
              label: { formatter: 'π', color: theme.text, position: 'end' },
            },
          }),
          edge('band', (half) => 2 * half, { areaStyle: { color: theme.muted, opacity: 0.16 } }),
          ...curves.map((_, index) =>
            lineOf(subject.snapshot, theme, curves, index, (estimate) => estimate),
          ),
        ],
      };
    },
  };
};

export const errorFigure: FigureMaker = (subject) => {
  const curves = curvesOf(subject);
  if (curves.length === 0) return undefined;
  const span = spanOf(curves);
  const [first = 1, last = 2] = [span[0], span.at(-1)];
  const floor = standardError(last) / 30;
  const errorOf = (estimate: number) => Math.max(floor, Math.abs(estimate - Math.PI));
  return {
    title: 'The error against 1/√n',
    variant: onlyVariant(curves),
    caption:
      'Noise falls along the straight line, the 95% limit. Bias levels off or jumps above it.',
    draw: ({ theme }) => ({
      ...frame(theme),
      grid: { left: 8, right: 12, top: 8, bottom: 42 },
      xAxis: logAxis(theme, 'x', 'samples', writeCount, [first, last], {
        min: first,
        max: last * 1.2,
      }),
      yAxis: logAxis(theme, 'y', 'error', writePower, [
        floor,
        Z95 * standardError(first),
        ...curves.map(({ points }) => errorOf(points.at(-1)?.[1] ?? Math.PI)),
      ]),
      series: [
        {
          type: 'line',
          symbol: 'none',
          silent: true,
          lineStyle: { color: theme.text, width: 1 },
          data: [first, last].map((samples) => [samples, Z95 * standardError(samples)]),
        },
        ...curves.map((_, index) => lineOf(subject.snapshot, theme, curves, index, errorOf)),
      ],
    }),
  };
};
