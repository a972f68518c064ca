/** What the chart of a sweep plots: the kernel's time or, for want of one, a replay's count. */
import { groupBy, leastBy } from '../../base/collections';
import { count, duration } from '../../base/format';
import type { Request } from '../../model/request-schema';
import { isTimed, type Run } from '../../model/run';
import { isContest } from '../../model/sweep';
import { COUNTED, countsOf, type Counted } from '../tables/counts';

export interface Measure {
  name: 'time' | Counted;
  of: (run: Run) => number | undefined;
  write: (value: number) => string;
  writeTick: (value: number) => string;
}

const TIME: Measure = {
  name: 'time',
  of: (run) => (isTimed(run) ? run.timing.kernelMs.median : undefined),
  write: (ms) => duration(ms),
  writeTick: (ms) => duration(ms, 'round'),
};

/** A count of some blocks cannot stand beside one of all. */
const counting = (name: Counted): Measure => ({
  name,
  of(run) {
    const counts = run.ranOn === 'replay' ? countsOf(run) : undefined;
    return counts && !counts.isPartial ? counts[name] : undefined;
  },
  write: (value) => count(value),
  writeTick: (value) => count(value),
});

export const valuesOf = (measure: Measure, runs: Run[]): number[] =>
  runs.flatMap((run) => measure.of(run) ?? []);

/** From 0, where each variant has the same at every point, to 1. */
export const variationOf = (measure: Measure, runs: Run[]): number =>
  Math.max(
    0,
    ...[...groupBy(runs, ({ variant }) => variant).values()]
      .map((group) => valuesOf(measure, group))
      .filter((values) => values.some(Boolean))
      .map((values) => 1 - Math.min(...values) / Math.max(...values)),
  );

/** Of the counts, the one that varies most. Beside a contest of replays, a CPU's time is only for scale. */
export function measureOf(request: Request, runs: Run[]): Measure {
  const counted = COUNTED.map(counting).filter((measure) => valuesOf(measure, runs).length > 0);
  const hasTimes = runs.some((run) => isTimed(run) && (run.ranOn === 'gpu' || !isContest(request)));
  return (!hasTimes && leastBy(counted, (measure) => -variationOf(measure, runs))) || TIME;
}
