import { sameJson } from '../collections';
import { isTimed, type Clock, type Run, type TimedRun } from '../run';
import { compareSeries, type Comparison } from './statistics';

/** The baseline's run at the same point of the sweep. */
const baselineFor = (run: Run, runs: Run[], baseline: string): TimedRun | undefined =>
  runs.filter(isTimed).find((other) => other.variant === baseline && sameJson(other.at, run.at));

/** Only a right result has a speedup. */
export function speedupOf(
  run: Run,
  runs: Run[],
  baseline: string,
  clock: Clock,
): Comparison | undefined {
  if (!isTimed(run) || run.variant === baseline) return undefined;
  const other = baselineFor(run, runs, baseline);
  return other && compareSeries(run.timing[clock], other.timing[clock]);
}

/** The preferred baseline if it was timed, else another CPU variant that was. */
export function chooseBaseline(runs: Run[], preferred: string): string {
  const timed = runs.filter(isTimed);
  if (timed.some(({ variant }) => variant === preferred)) return preferred;
  return timed.findLast(({ ranOn }) => ranOn === 'cpu')?.variant ?? preferred;
}

/** The first measured size from which every larger one is faster too. Nothing is interpolated. */
export function breakEven<Point extends { comparison: Comparison }>(
  bySize: Point[],
): Point | undefined {
  return bySize[bySize.findLastIndex(({ comparison }) => comparison.verdict !== 'faster') + 1];
}
