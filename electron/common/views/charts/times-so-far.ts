/** What stands in for the speedups while their baseline is still running. */
import { describeRun } from '../../model/describe';
import { duration } from '../../base/format';
import { medianInterval } from '../../measuring/statistics';
import { isTimed } from '../../model/run';
import { dotPlot } from './dot-plot';
import type { FigureMaker } from './figure';

const MOST_ROWS = 24;

export const timesSoFar: FigureMaker = ({ snapshot, pending = [] }) => {
  const awaited = pending
    .flatMap((index) => snapshot.runs[index] ?? [])
    .findLast((run) => run.ranOn === 'cpu' && !isTimed(run));
  const runs = snapshot.runs.filter(isTimed).slice(-MOST_ROWS);
  if (!awaited || runs.length === 0) return undefined;

  const rows = runs.map((run) => describeRun(snapshot.request, run));
  const dots = runs.map(({ variant, timing: { kernelMs } }, row) => ({
    row,
    variant,
    value: kernelMs.median,
    ...medianInterval(kernelMs.samples),
    label: duration(kernelMs.median),
  }));
  const write = (ms: number) => duration(ms, 'round');
  return {
    title: 'Times so far',
    caption: `Further left is faster. The speedups follow once ${awaited.variant} has been timed.`,
    draw: (canvas) =>
      dotPlot(snapshot, { rows, panels: [{ title: '', dots }], axis: 'time', write }, canvas),
  };
};
