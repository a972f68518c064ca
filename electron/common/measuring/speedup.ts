import { sameJson } from '../base/collections';
import { isTimed, type Clock, type Run, type TimedRun } from '../model/run';
import { compareSeries, hasInterval, type Comparison } from './statistics';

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
  if (!other) return undefined;
  const [ours, theirs] = [run.timing[clock], other.timing[clock]];
  const comparison = compareSeries(ours, theirs);
  if (hasInterval(ours.samples) && hasInterval(theirs.samples)) return comparison;
  // The other run's interval alone would pass for that of the ratio.
  return { ...comparison, low: comparison.speedup, high: comparison.speedup };
}

/** The preferred baseline if it was timed, else another CPU variant that was. */
export function chooseBaseline(runs: Run[], preferred: string): string {
  const timed = runs.filter(isTimed);
  if (timed.some(({ variant }) => variant === preferred)) return preferred;
  return timed.findLast(({ ranOn }) => ranOn === 'cpu')?.variant ?? preferred;
}

/** A slow baseline may have one sample only, which allows no verdict. Noise is never this large. */
const BEYOND_NOISE = 2;

const isWin = ({ verdict, speedup }: Comparison): boolean =>
  verdict === 'faster' || (verdict === 'cannot tell' && speedup >= BEYOND_NOISE);

export const isBehind = ({ verdict, speedup }: Comparison): boolean =>
  verdict === 'slower' || verdict === 'same' || speedup <= 1;

/** The first measured size that wins, with no larger one behind. Nothing is interpolated. */
export function breakEven<Point extends { comparison: Comparison }>(
  bySize: Point[],
): Point | undefined {
  return bySize
    .slice(bySize.findLastIndex(({ comparison }) => isBehind(comparison)) + 1)
    .find(({ comparison }) => isWin(comparison));
}
