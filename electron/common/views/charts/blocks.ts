/** When and where each block ran. */
import { interpolateViridis } from 'd3-scale-chromatic';
import { range, unique } from '../../base/collections';
import { describeRun } from '../../model/describe';
import { count, duration, plural } from '../../base/format';
import { median } from '../../measuring/statistics';
import { area } from '../../model/geometry';
import type { BlockTrace } from '../../model/run';
import { focusAmong, type FigureMaker } from './figure';
import { frame, linearAxis } from './parts';

/** The fewest pixels that a row of blocks gets. SMs that do not fit are reached by the slider. */
const LANE_PIXELS = 1.5;

/** An SM holds several blocks at once. Each takes the first lane that is free when it starts. */
function inLanes({ startNs, endNs, sm: sms }: BlockTrace) {
  const busyUntil = new Map<number, number[]>();
  return startNs
    .map((start, block) => ({ block, start, end: endNs[block] ?? start, sm: sms[block] ?? 0 }))
    .sort((a, b) => a.start - b.start)
    .map((span) => {
      const lanes = busyUntil.get(span.sm) ?? [];
      const free = lanes.findIndex((until) => until <= span.start);
      const lane = free < 0 ? lanes.length : free;
      lanes[lane] = span.end;
      busyUntil.set(span.sm, lanes);
      return { ...span, lane };
    });
}

export const blocksFigure: FigureMaker = ({ snapshot, focus }) => {
  const run = focusAmong(
    snapshot.runs.filter(({ blocks }) => blocks?.startNs.length),
    focus,
  );
  if (!run?.blocks || !run.launch) return undefined;
  const { timerStepNs, cycleSkew } = run.blocks;
  const spans = inLanes(run.blocks);
  const [width, total] = [run.launch.grid[0], area(run.launch.grid)];
  const most = (read: (span: (typeof spans)[number]) => number) =>
    spans.reduce((high, span) => Math.max(high, read(span)), 0);
  const [lanes, last] = [most(({ lane }) => lane) + 1, most(({ end }) => end)];
  const sms = Math.max(snapshot.machine.gpu?.sms ?? 0, most(({ sm }) => sm) + 1);
  const time = (ns: number) => duration(ns / 1e6);
  const counted =
    spans.length < total
      ? `The first ${count(spans.length)} of ${count(total)} blocks`
      : plural(total, 'block');

  return {
    title: `Blocks of ${describeRun(snapshot.request, run)} on each SM`,
    variant: run.variant,
    caption: `${counted} spanned ${time(last)} on ${unique(run.blocks.sm).length} of ${sms} SMs, up to ${lanes} at a time on each. A typical one took ${time(median(spans.map(({ start, end }) => end - start)))}, and the last waited ${time(most(({ start }) => start))} to start. Times are from the global timer, in steps of ${time(timerStepNs)}: blocks that started together had cycle counters ${count(cycleSkew)} apart.`,
    draw: ({ theme, height }) => {
      const shown = Math.max(1, Math.min(sms, Math.floor((height - 50) / LANE_PIXELS / lanes)));
      const colours = range(64).map((step) => interpolateViridis(0.1 + (0.85 * step) / 63));
      return {
        ...frame(theme),
        grid: { left: 8, right: shown < sms ? 100 : 72, top: 8, bottom: 42 },
        xAxis: linearAxis(
          theme,
          'x',
          'time since the first block started',
          (ns) => duration(ns / 1e6, 'round'),
          {
            min: 0,
            max: last,
            axisLabel: {
              color: theme.muted,
              showMaxLabel: false,
              formatter: (ns: number) => duration(ns / 1e6, 'round'),
            },
          },
        ),
        yAxis: linearAxis(
          theme,
          'y',
          'SM',
          (sm) => (Number.isInteger(sm) && sm < sms ? String(sm) : ''),
          { min: 0, max: sms, inverse: true, minInterval: 1, splitLine: { show: false } },
        ),
        dataZoom:
          shown < sms
            ? [
                {
                  type: 'slider',
                  yAxisIndex: 0,
                  startValue: 0,
                  endValue: shown,
                  filterMode: 'weakFilter',
                  right: 76,
                  width: 14,
                  showDetail: false,
                  showDataShadow: false,
                  brushSelect: false,
                  borderColor: theme.rule,
                  fillerColor: `${theme.muted}55`,
                },
                { type: 'inside', yAxisIndex: 0, filterMode: 'weakFilter' },
              ]
            : [],
        visualMap: {
          min: 0,
          max: Math.max(1, spans.length - 1),
          dimension: 4,
          right: 0,
          top: 'middle',
          itemWidth: 10,
          inverse: true,
          hoverLink: false,
          text: [count(spans.length - 1), 'block 0'],
          textStyle: { color: theme.muted },
          inRange: { color: colours },
        },
        series: {
          type: 'custom',
          clip: true,
          progressive: 0,
          encode: { x: [0, 2], y: [1, 3] },
          data: spans.map(({ block, start, end, sm, lane }) => ({
            value: [
              start,
              sm + (0.88 * lane) / lanes,
              end,
              sm + (0.88 * (lane + 1)) / lanes,
              block,
            ],
            tip: `block (${block % width}, ${Math.floor(block / width)}) on SM ${sm}\nwaited ${time(start)}, then ran for ${time(end - start)}`,
          })),
          renderItem(_, api) {
            const [x = 0, y = 0] = api.coord([api.value(0), api.value(1)]);
            const [right = 0, bottom = 0] = api.coord([api.value(2), api.value(3)]);
            const shape = {
              x,
              y,
              width: Math.max(0.5, right - x - 1),
              height: Math.max(0.5, bottom - y - 0.4),
            };
            return {
              type: 'rect',
              shape,
              style: { fill: api.visual('color') as string, opacity: snapshot.recording ? 0.7 : 1 },
            };
          },
        },
      };
    },
  };
};
