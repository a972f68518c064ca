import { groupBy, leastBy } from '../base/collections';
import { isTimed, type Clock, type Run, type TimedRun } from '../model/run';
import { compareSeries } from './statistics';

/** The quickest run, and every other that cannot be shown to be slower. */
export function tiedWinners(runs: Run[], clock: Clock = 'kernelMs'): TimedRun[] {
  const timed = runs.filter(isTimed);
  const best = leastBy(timed, (run) => run.timing[clock].median);
  return timed.filter(
    (run) => best && compareSeries(run.timing[clock], best.timing[clock]).verdict !== 'slower',
  );
}

/** A sweep chooses among settings, so each variant has a contest of its own. */
export const winnersByVariant = (runs: Run[], clock?: Clock): TimedRun[][] =>
  [...groupBy(runs, (run) => run.variant).values()]
    .map((group) => tiedWinners(group, clock))
    .filter((winners) => winners.length > 0);
