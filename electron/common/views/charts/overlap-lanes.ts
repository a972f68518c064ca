/** The chunks of overlapped passes: a lane for each stream, in the place of a run's bar. */
import type { CustomSeriesOption } from 'echarts';
import { duration } from '../../base/format';
import type { Run } from '../../model/run';
import { phaseLabel, phaseMs } from '../tables/profile';

/** From the top. */
export const LANES = ['copy-in', 'kernel', 'copy-back'] as const;

/** One lane of all the runs, whose rows are in their order. */
export function laneSeries(
  lane: (typeof LANES)[number],
  colour: string,
  barWidth: number,
  runs: Run[],
): CustomSeriesOption {
  const height = barWidth / LANES.length;
  const top = LANES.indexOf(lane) * height - barWidth / 2;
  return {
    type: 'custom',
    name: phaseLabel(lane),
    itemStyle: { color: colour },
    encode: { x: [0, 1], y: 2 },
    data: runs.flatMap((run, row) => {
      const origin = phaseMs(run, 'allocate') ?? 0;
      const spans = run.profile?.overlap?.filter(({ name }) => name === lane) ?? [];
      return spans.map(({ chunk, startMs, endMs }) => ({
        value: [origin + startMs, origin + endMs, row],
        tip: `${phaseLabel(lane)}, chunk ${chunk + 1}: ${duration(Math.max(0, endMs - startMs))}`,
      }));
    }),
    renderItem(_, api) {
      const [left = 0, middle = 0] = api.coord([api.value(0), api.value(2)]);
      const [right = 0] = api.coord([api.value(1), api.value(2)]);
      // A gap tells the chunks apart, and the shortest kernel stays in sight.
      const width = Math.max(1.5, right - left - 1);
      return {
        type: 'rect',
        shape: { x: left, y: middle + top, width, height: height - 1 },
        style: { fill: colour },
      };
    },
  };
}
