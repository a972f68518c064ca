import type { SeriesOption } from 'echarts';
import { groupBy, leastBy } from '../../base/collections';
import { describeRun } from '../../model/describe';
import { problemOf } from '../../model/problems/catalogue';
import { digits, percent, prefixed } from '../../base/format';
import { arithmeticCeiling, memoryCeiling } from '../../model/machine';
import { isTimed, ownIfAny, type Run } from '../../model/run';
import type { FigureMaker } from './figure';
import { frame, haloedText, legend, logAxis, variantLine } from './parts';

interface Point {
  run: Run;
  rate: number;
  share: number;
}

/** Points whose rates are within the factor `close` share the label of the highest. */
function labelsFor(points: Point[], close: number): Map<Point, string> {
  const labels = new Map<Point, string>();
  let owner: Point | undefined;
  for (const point of [...points].sort((a, b) => b.rate - a.rate)) {
    if (!owner || owner.rate > point.rate * close) owner = point;
    labels.set(
      owner,
      [labels.get(owner), `${point.run.variant} ${percent(point.share)}`]
        .filter(Boolean)
        .join(', '),
    );
  }
  return labels;
}

export const rooflineFigure: FigureMaker = ({ snapshot }) => {
  const {
    machine: { gpu },
    request,
    runs,
  } = snapshot;
  const problem = problemOf(request);
  if (!gpu || memoryCeiling(gpu) <= 0 || arithmeticCeiling(gpu) <= 0) return undefined;
  const [memory, arithmetic] = [memoryCeiling(gpu), arithmeticCeiling(gpu)];
  const ridge = arithmetic / memory;
  const roof = (intensity: number) => Math.min(arithmetic, memory * intensity);
  const unit = problem.operation === 'FLOP' ? 'FLOP/s' : ` ${problem.operation}/s`;

  const points = runs
    .filter(isTimed)
    .filter(({ ranOn }) => ranOn === 'gpu')
    .map((run) => {
      const { operations, bytes } = problem.work(run.params);
      const [intensity, rate] = [
        operations / bytes,
        operations / (run.timing.kernelMs.median / 1000),
      ];
      return { run, intensity, rate, share: rate / roof(intensity) };
    });
  const told = ownIfAny(points.map(({ run }) => run));
  const best = leastBy(
    points.filter(({ run }) => told.includes(run)),
    ({ share }) => -share,
  );
  if (!best) return undefined;
  const groups = [...groupBy(points, ({ run }) => run.variant)];
  const [left, right] = [
    Math.min(ridge / 8, ...points.map(({ intensity }) => intensity / 3)),
    Math.max(
      ridge * 8,
      ...points.map(({ intensity }) => intensity * Math.max(30, (intensity / ridge) ** 0.5)),
    ),
  ];
  const integerWork = problem.rate.ceiling
    ? ''
    : " The generator's integer arithmetic is most of the work, and counts for no FLOP.";

  return {
    title: `Roofline of the ${gpu.name}`,
    caption: `${describeRun(request, best.run)} reaches ${percent(best.share)} of its roof, which ${best.intensity < ridge ? 'memory sets' : 'the FP32 units set'}.${best.share > 1 && best.intensity >= ridge ? ' Only tensor cores can pass it.' : ''} Intensity counts each input and output once.${integerWork}`,
    draw: ({ theme, height }) => {
      const rates = [roof(left), arithmetic * 1.5, ...points.map(({ rate }) => rate)];
      const lineHeight =
        (Math.max(...rates) / Math.min(...rates)) ** (18 / Math.max(height - 80, 18));
      const labels = labelsFor(
        groups.flatMap(([, group]) => leastBy(group, ({ rate }) => -rate) ?? []),
        lineHeight,
      );
      const ceiling = (from: number, to: number, text: string): SeriesOption => ({
        type: 'line',
        data: [],
        markLine: {
          silent: true,
          symbol: 'none',
          precision: 10,
          z: 1,
          lineStyle: { color: theme.text, type: 'solid', width: 1.5 },
          label: {
            formatter: () => text,
            color: theme.muted,
            position:
              from === ridge && points.some(({ share }) => share > 1)
                ? 'insideStartTop'
                : 'insideMiddleTop',
          },
          data: [[{ coord: [from, roof(from)] }, { coord: [to, roof(to)] }]],
        },
      });
      return {
        ...frame(theme),
        legend: legend(
          theme,
          groups.map(([variant]) => variant),
        ),
        grid: { left: 8, right: 16, top: 36, bottom: 42 },
        xAxis: logAxis(
          theme,
          'x',
          `intensity: ${problem.operation} for each byte`,
          (value) => (value < 1 ? String(value) : prefixed(value, '', 'round')),
          [left, right],
        ),
        yAxis: logAxis(theme, 'y', unit.trim(), (rate) => prefixed(rate, '', 'round'), rates),
        series: [
          ceiling(left, ridge, `memory, ${prefixed(memory, 'B/s')}`),
          ceiling(ridge, right, `FP32 units, ${prefixed(arithmetic, 'FLOP/s')}`),
          ...groups.map(([variant, group]): SeriesOption => {
            return {
              ...variantLine(snapshot, theme, variant, variant),
              symbolSize: 10,
              z: 6,
              data: group.map((point) => ({
                value: [point.intensity, point.rate],
                label: {
                  show: labels.has(point),
                  position: 'right' as const,
                  distance: 13,
                  ...haloedText(theme),
                  formatter: () => labels.get(point) ?? '',
                },
                tip: `${describeRun(request, point.run)}\n${prefixed(point.rate, unit)} at intensity ${digits(point.intensity)}\n${percent(point.share)} of the roof`,
              })),
            };
          }),
        ],
      };
    },
  };
};
