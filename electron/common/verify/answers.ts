/** Checks every answer of one snapshot, for as long as one file may take. */
import { groupBy, sameJson } from '../base/collections';
import { problemOf } from '../model/problems/catalogue';
import type { Snapshot } from '../files/snapshot';
import { duration } from '../base/format';
import { isOwnRun } from '../model/source/own-kernel';
import type { Machine } from '../model/machine';
import type { Run } from '../model/run';
import { APP } from '../protocol/session';
import { differenceFromRepeat } from './repeats';
import { dataOf, jobFor, referenceFor, type Checker, type Recompute } from './recompute';
import { resultKindOf } from '../judging/results/kinds';
import { raised } from '../judging/results/objection';

/** Even the slowest variant repeats this much in about a second. */
const MOST_REPEATED_OPERATIONS = 2 ** 29;

export const secondsForFile = (budgetSeconds: number): number => Math.max(3 * budgetSeconds, 10);

export interface Checked {
  run: Run;
  /** Why its answer is not the right one. */
  difference?: string;
  /** Why that could not be found out. */
  unchecked?: string;
}

export interface Checking {
  checker: Checker;
  recompute: Recompute;
  /** Aborted when the file's time is up, or the user stops. */
  signal: AbortSignal;
  onProgress: (share: number) => void;
}

const groupsOf = (runs: Run[], variantOf: (run: Run) => string | undefined) =>
  [...groupBy(runs, (run) => JSON.stringify([variantOf(run), dataOf(run)])).values()] as [
    Run,
    ...Run[],
  ][];

const arithmeticOf = ({ system, cpu }: Machine) => [system.platform, system.arch, cpu.simd];

/** Whether this machine would round just as the run did, and soon. */
function isRepeatable(run: Run, { app, machine }: Snapshot, here: Machine | undefined): boolean {
  const problem = problemOf(run);
  return (
    problem.roundingError !== undefined &&
    problem.work(run.params).operations <= MOST_REPEATED_OPERATIONS &&
    run.ranOn !== 'gpu' &&
    // A replay from before the emulator has no costs, and did not fuse a multiply with its add.
    (run.ranOn === 'cpu' || run.costs !== undefined) &&
    // A stranger's kernel is never run.
    !isOwnRun(run) &&
    app.version === APP.version &&
    sameJson(arithmeticOf(machine), here && arithmeticOf(here))
  );
}

/** `runs` are the snapshot's that are ok, and contradict nothing. */
export async function checkAnswers(
  snapshot: Snapshot,
  runs: Run[],
  { checker: { variants, budgetSeconds }, recompute, signal, onProgress }: Checking,
): Promise<Checked[]> {
  const outOfTime = `the ${duration(1000 * secondsForFile(budgetSeconds), 'round')} for one file ran out`;
  const checked = new Map<Run, Checked>();
  let here: Machine | undefined;

  const referenceName = (run: Run) => referenceFor(run, variants)?.name ?? '';
  for (const group of groupsOf(runs, referenceName)) {
    onProgress(checked.size / runs.length);
    const job = jobFor(group, referenceName(group[0]), budgetSeconds);
    const answer = signal.aborted ? outOfTime : await recompute(job, signal);
    for (const run of group) {
      if (typeof answer === 'string') {
        checked.set(run, { run, unchecked: signal.aborted ? outOfTime : answer });
      } else {
        here = answer.machine;
        const objections = resultKindOf(run).disagreements(run, answer.run, snapshot.machine);
        checked.set(run, { run, difference: raised(objections)[0] });
      }
    }
  }

  // Rounding leaves some room. With the time that is left, what can be repeated is held to its bits.
  const repeatable = [...checked.values()]
    .filter((each) => !each.difference && !each.unchecked && isRepeatable(each.run, snapshot, here))
    .map(({ run }) => run);
  for (const group of groupsOf(repeatable, ({ variant }) => variant)) {
    if (signal.aborted) break;
    const answer = await recompute(jobFor(group, group[0].variant, budgetSeconds), signal);
    if (typeof answer === 'string') continue;
    for (const run of group)
      checked.set(run, { run, difference: differenceFromRepeat(run, answer.run) });
  }
  return [...checked.values()];
}
