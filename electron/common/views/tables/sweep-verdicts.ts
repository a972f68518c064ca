import { describePoint } from '../../model/describe';
import type { Snapshot } from '../../files/snapshot';
import { list, times } from '../../base/format';
import { isTimed } from '../../model/run';
import { isContest } from '../../model/sweep';
import { compareSeries } from '../../measuring/statistics';
import { tiedWinners, winnersByVariant } from '../../measuring/winners';

const MOST_NAMED_WINNERS = 4;

/** What a sweep found, in a sentence for each variant. Empty if it was no contest. */
export function sweepVerdicts({ request, runs }: Snapshot): string[] {
  if (!isContest(request)) return [];
  return winnersByVariant(runs).flatMap((winners) => {
    const [first, second] = winners;
    const rivals = runs
      .filter(isTimed)
      .filter((run) => run.variant === first?.variant && !winners.includes(run));
    if (!first || (!second && rivals.length === 0)) return [];
    if (!second) {
      const [next] = tiedWinners(rivals).sort(
        (a, b) => a.timing.kernelMs.median - b.timing.kernelMs.median,
      );
      const lead = times((next?.timing.kernelMs.median ?? NaN) / first.timing.kernelMs.median);
      return [
        `${first.variant}: ${describePoint(request, first)} is faster than the rest, at ${lead} the speed of the next.`,
      ];
    }
    const names = winners.map((run) => describePoint(request, run));
    const named =
      names.length > MOST_NAMED_WINNERS
        ? `${names.length} points`
        : list(names.map((name) => (name.includes(', ') ? `(${name})` : name)));
    const same = winners.every(
      (run) => compareSeries(run.timing.kernelMs, first.timing.kernelMs).verdict === 'same',
    );
    const fresh = winners.every(({ timing }) => timing.confirmed) ? ', on fresh samples' : '';
    return [
      `${first.variant}: a tie between ${named}${fresh}. ${same ? 'They are the same' : 'The samples cannot tell them apart'}.`,
    ];
  });
}
