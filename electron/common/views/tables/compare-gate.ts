/** What `compare --fail-on` decides. */
import type { Snapshot } from '../../files/snapshot';
import { describeRun } from '../../model/describe';
import { isFaulty, ownIfAny, type Run } from '../../model/run';
import { CUSTOM, isOwnRun } from '../../model/source/own-kernel';
import type { RunPair, SnapshotComparison } from './compare';
import { NOTHING_TO_PAIR, someOf } from './compare-table';

export const CONDITIONS = ['slower', 'wrong'] as const;
export type Condition = (typeof CONDITIONS)[number];

const namesOf = (pairs: RunPair[]): string[] => pairs.map(({ name }) => name);

export const runsThatAre = (
  condition: Condition,
  { pairs, wrong }: SnapshotComparison,
): string[] =>
  condition === 'wrong' ? wrong : namesOf(pairs.filter(({ verdict }) => verdict === 'slower'));

/** Whether it was found to be right or wrong. */
export const isChecked = (run: Pick<Run, 'status'>): boolean =>
  run.status === 'ok' || isFaulty(run);

/**
 * Why finding no such run would prove nothing, if so. Other variants say nothing of a kernel of the
 * user's own.
 */
export function whyUndecided(
  condition: Condition,
  { pairs }: SnapshotComparison,
  baseline: Snapshot,
  subject: Snapshot,
): string | undefined {
  if (pairs.length === 0) return NOTHING_TO_PAIR;
  const lapsed = pairs.filter(
    ({ status, becameWrong }) =>
      status.baseline === 'ok' && status.subject !== 'ok' && !becameWrong,
  );
  if (lapsed.length > 0) {
    const names = lapsed.map(({ name, status }) => `${name} was ok, and is now ${status.subject}`);
    return `A run is no longer checked: ${someOf(names)}.`;
  }

  const ownPairs = pairs.filter(({ variant }) => variant === CUSTOM);
  if (ownPairs.length === 0 && baseline.runs.some((run) => isOwnRun(run) && run.status === 'ok'))
    return `Your kernel was ok in the baseline, and now has no run to pair with it.`;
  const judged = ownIfAny(subject.runs);
  if (!judged.some(isChecked))
    return `Nothing was found right or wrong: ${someOf(judged.map((run) => `${describeRun(subject.request, run)} is ${run.status}`))}.`;

  if (condition === 'wrong') return undefined;
  // A CPU's time says nothing of a kernel that was only replayed beside it.
  const untimed = pairs.filter(
    ({ status, kernelMs }) => status.baseline === 'ok' && status.subject === 'ok' && !kernelMs,
  );
  const timed = (judged.some(isOwnRun) ? ownPairs : pairs).filter(({ kernelMs }) => kernelMs);
  if (untimed.length > 0)
    return `There are no times to compare for ${someOf(namesOf(untimed))}. Without a GPU, use --fail-on wrong alone.`;
  return timed.length === 0 ? 'There are no times to compare.' : undefined;
}
