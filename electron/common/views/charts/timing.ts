/** The true time of a kernel, beside what careless timers read. */
import { describeRun } from '../../model/describe';
import { duration, plural, times } from '../../base/format';
import { hasInterval, medianInterval } from '../../measuring/statistics';
import { isTimed, type Series, type TimedRun } from '../../model/run';
import { hasEndToEnd } from '../tables/table';
import { dotPlot } from './dot-plot';
import { focusAmong, type FigureMaker } from './figure';
import { frame, linearAxis, markOf, rule } from './parts';
import { variantColour, variantSymbol } from './theme';

const writeTime = (ms: number): string => duration(ms, 'round');

export const timersFigure: FigureMaker = ({ snapshot, focus }) => {
  const run = focusAmong(
    snapshot.runs.filter(isTimed).filter(({ timing }) => timing.host),
    focus,
  );
  if (!run?.timing.host) return undefined;
  const { kernelMs, endToEndMs, host } = run.timing;
  const sampled = ({ median, samples }: Series) => ({ value: median, ...medianInterval(samples) });
  const once = (value: number) => ({ value, low: value, high: value });
  const readings = [
    {
      name: 'Host timer, not waiting',
      ...once(host.unsynchronisedMs),
      tip: 'It stops when the launch has been queued.',
    },
    { name: 'The true time', ...sampled(kernelMs), tip: 'Warmed up, with a flushed cache.' },
    {
      name: 'Cold first launch',
      ...once(host.kernelLoadMs + host.firstPassMs),
      tip: `${duration(host.kernelLoadMs)} to load the kernel,\n${duration(host.firstPassMs)} for its first pass.`,
    },
    ...(hasEndToEnd(snapshot.request)
      ? [
          {
            name: 'End to end',
            ...sampled(endToEndMs),
            tip: 'From inputs on the host to the output there.',
          },
        ]
      : []),
  ];
  const dots = readings.map((reading, row) => ({
    ...reading,
    row,
    variant: run.variant,
    label: duration(reading.value),
  }));
  const flattery = kernelMs.median / host.unsynchronisedMs;
  return {
    title: `What timers read for ${describeRun(snapshot.request, run)}`,
    variant: run.variant,
    caption: `A launch returns before its work is done. A timer that does not wait read ${duration(host.unsynchronisedMs)} for work that takes ${duration(kernelMs.median)}${flattery >= 2 ? `, and would claim ${times(flattery)} too much` : ''}.`,
    draw: (canvas) =>
      dotPlot(
        snapshot,
        {
          rows: readings.map(({ name }) => name),
          panels: [{ title: '', dots }],
          axis: 'time',
          write: writeTime,
        },
        canvas,
      ),
  };
};

const STOPS = { noise: 'the median was known to within 1%', budget: 'the budget ran out' };

export const samplesFigure: FigureMaker = ({ snapshot, focus }) => {
  const timed = snapshot.runs.filter(isTimed);
  // Unless another is chosen, the run that the timers beside it show.
  const run: TimedRun | undefined = focusAmong(
    [...timed.filter(({ timing }) => timing.host), ...timed],
    focus,
  );
  if (!run) return undefined;
  const {
    kernelMs: { median, samples },
    stoppedBy,
  } = run.timing;
  const { low, high } = medianInterval(samples);
  const band = hasInterval(samples)
    ? 'The band is where the true median lies, with 95% confidence.'
    : 'One sample cannot tell how far off it is.';
  return {
    title: `Every sample of ${describeRun(snapshot.request, run)}`,
    variant: run.variant,
    caption: `${plural(samples.length, 'sample')}${stoppedBy ? `, until ${STOPS[stoppedBy]}` : ''}. ${band}`,
    draw: ({ theme }) => ({
      ...frame(theme),
      grid: { left: 8, right: 16, top: 16, bottom: 42 },
      xAxis: linearAxis(theme, 'x', 'sample, in the order taken', String, {
        minInterval: 1,
        splitLine: { show: false },
      }),
      yAxis: linearAxis(theme, 'y', 'time', (ms) => duration(ms, 'fine'), {
        scale: true,
        splitNumber: 4,
      }),
      series: {
        type: 'scatter',
        symbol: variantSymbol(run.variant),
        symbolSize: 6,
        itemStyle: markOf(snapshot, theme, variantColour(run.variant, theme)).itemStyle,
        data: samples.map((ms, index) => ({ value: [index + 1, ms], tip: duration(ms) })),
        markLine: { ...rule(theme, { yAxis: median }, ''), precision: 12 },
        markArea: {
          silent: true,
          itemStyle: { color: `${theme.muted}30` },
          data: [[{ yAxis: low }, { yAxis: high }]],
        },
      },
    }),
  };
};
