/** The one thing to say of a result. */
import { groupBy, leastBy, unique } from '../../base/collections';
import { describePoint, describeRun } from '../../model/describe';
import type { Snapshot } from '../../files/snapshot';
import { findingsOf } from '../../model/findings';
import { duration, list, plural, times } from '../../base/format';
import { isOwnRun } from '../../model/source/own-kernel';
import { speedupOf } from '../../measuring/speedup';
import { winnersByVariant } from '../../measuring/winners';
import { launchMistake, usesLaunch } from '../../planning/launch-mistake';
import { isFaulty, isTimed, type Finding, type Run, ownIfAny } from '../../model/run';
import { comparesCopies, isContest, sweptScopes } from '../../model/sweep';
import { hasEndToEnd } from './table';
import { isTooSmallToRate } from '../../measuring/rates';
import { describeWay } from '../../model/copies';

export interface Headline {
  tone: 'good' | 'bad' | 'plain';
  text: string;
  fix?: Finding['fix'];
  /** What it quotes, and the run that has it. */
  about?: { finding: Finding; run: Run };
}

const MOST_NAMED = 3;

/** A sweep is expected to stray into runs that are refused, but not at every point. */
function faultsAmong(final: Run[], all: Run[]): Run[] {
  const accepted = new Set(
    all.filter(({ status }) => status !== 'refused').map(({ variant }) => variant),
  );
  return final.filter((run) => isFaulty(run) || !accepted.has(run.variant));
}

/** Such as "62 runs are wrong and 2 runs failed." */
function countFaults(faults: Run[]): string {
  const verbs = { wrong: ['is wrong', 'are wrong'], refused: ['was refused', 'were refused'] };
  const parts = [...groupBy(faults, ({ status }) => status)].map(([status, { length }]) => {
    const verb = verbs[status as keyof typeof verbs]?.[Number(length > 1)] ?? status;
    return `${plural(length, 'run')} ${verb}`;
  });
  return `${list(parts)}.`;
}

function faultOf({ request, runs }: Snapshot, final: Run[]): Headline | undefined {
  const faults = faultsAmong(final, runs);
  const [gravest] = findingsOf(faults);
  const run = gravest?.runs[0] ?? faults[0];
  if (!run) return undefined;
  const [name, total] = [describeRun(request, run), faults.length > 1 ? countFaults(faults) : ''];
  // An edited file may have lost the finding.
  if (!gravest) return { tone: 'bad', text: `${total} ${name}: ${run.status}.`.trim() };

  const { message, fix } = gravest.finding;
  const shared = faults.length > 1 && gravest.runs.length === faults.length;
  const names = faults.map((each) => describeRun(request, each));
  const all =
    request.sweep || faults.length > MOST_NAMED ? plural(faults.length, 'run') : list(names);
  const who = shared ? all : `${total} ${name}`.trim();
  return {
    tone: 'bad',
    text: runs.length === 1 ? message : `${who}: ${message}`,
    fix: request.sweep ? undefined : fix,
    ...(gravest.finding.threads && { about: { finding: gravest.finding, run } }),
  };
}

/** The other variants being right says nothing of a launch that none of them has tried. */
function untriedLaunch({ request, runs }: Snapshot): Headline | undefined {
  const mistake = !sweptScopes(request).includes('launch') && launchMistake(request);
  if (!mistake) return undefined;
  const tried = runs.some((run) => run.result && usesLaunch(run));
  const hint = 'None of these results uses the launch, which has a mistake that naive would show.';
  return tried
    ? undefined
    : { tone: 'plain', text: `${hint} ${mistake.message}`, fix: mistake.fix };
}

/** Where several variants each had a contest, that is too much for one line. */
function winnerOf({ request, runs }: Snapshot): string | undefined {
  const [winners = [], other] = isContest(request) ? winnersByVariant(runs) : [];
  const best = leastBy(winners, ({ timing }) => timing.kernelMs.median);
  if (!best || other || runs.filter(isTimed).length < 2) return undefined;
  const time = duration(best.timing.kernelMs.median);
  return winners.length === 1
    ? `${describePoint(request, best)} is the fastest, at ${time}.`
    : `${winners.length} tie for first place, at about ${time}.`;
}

function quickestCopies({ request, runs }: Snapshot): string | undefined {
  if (!comparesCopies(request)) return undefined;
  const copied = ownIfAny(runs.filter(({ copies }) => copies)).filter(isTimed);
  const best = leastBy(copied, ({ timing }) => timing.endToEndMs.median);
  return (
    best &&
    `End to end, the quickest takes ${duration(best.timing.endToEndMs.median)}: ${describeWay(best)}.`
  );
}

function fastestOf({ request, runs }: Snapshot, baseline: string): string | undefined {
  // Beside a GPU's run, a CPU's is there only for scale.
  const onGpu = runs.filter(({ ranOn, status }) => ranOn === 'gpu' && status === 'ok');
  const rivals = ownIfAny(onGpu, onGpu.length > 0 ? onGpu : runs);
  const best = leastBy(rivals.filter(isTimed), ({ timing }) => timing.kernelMs.median);
  if (!best) return undefined;

  const takes = `${best.variant} takes ${duration(best.timing.kernelMs.median)}`;
  if (isTooSmallToRate(request)) return isOwnRun(best) ? `${takes}.` : undefined;
  const alone = speedupOf(best, runs, baseline, 'kernelMs');
  if (alone?.verdict === 'slower') return `${takes}, which is slower than ${baseline}.`;
  if (alone?.verdict !== 'faster') return `${takes}.`;
  const whole = hasEndToEnd(request) && speedupOf(best, runs, baseline, 'endToEndMs');
  const copies =
    whole && times(whole.speedup) !== times(alone.speedup) && best.ranOn === 'gpu'
      ? `, or ${times(whole.speedup)} end to end`
      : '';
  return `${takes}: ${times(alone.speedup)} the speed of ${baseline}${copies}.`;
}

function adviceOn(own: Run[]): string | undefined {
  const lines = unique(
    own.flatMap(({ findings }) => findings.flatMap((finding) => finding.lines?.slice(0, 1) ?? [])),
  ).sort((a, b) => a - b);
  if (lines.length === 0) return undefined;
  return `See the advice on ${lines.length === 1 ? 'line' : 'lines'} ${list(lines.map(String))}.`;
}

/** `pending` are the runs that are still going on. Their predictions are no verdict yet. */
export function headlineOf(
  snapshot: Snapshot,
  baseline: string,
  pending: number[] = [],
): Headline | undefined {
  const { request, runs } = snapshot;
  const fault = faultOf(
    snapshot,
    runs.filter((_, index) => !pending.includes(index)),
  );
  if (fault || pending.length > 0) return fault;

  const countOf = (wanted: Run['status']) => runs.filter(({ status }) => status === wanted).length;
  const right = countOf('ok');
  if (countOf('cancelled') > 0)
    return {
      tone: 'plain',
      text: `Cancelled, with ${right} of ${plural(runs.length, 'run')} done.`,
    };

  // The other variants being right says nothing of the one that the user cares about.
  const own = runs.filter(isOwnRun);
  if (own[0] && !own.some(({ status }) => status === 'ok')) {
    const partial = own[0].findings.find(({ code }) => code === 'partial-replay');
    const verdict = partial ? 'custom ran only in part.' : 'custom did not run.';
    return { tone: 'plain', text: `${verdict} ${(partial ?? own[0].findings[0])?.message ?? ''}` };
  }
  if (right === 0)
    return {
      tone: 'plain',
      text: `Nothing could run. ${findingsOf(runs)[0]?.finding.message ?? ''}`,
    };
  const untried = untriedLaunch(snapshot);
  if (untried) return untried;

  const leftOut = (['refused', 'skipped'] as const)
    .filter((status) => countOf(status) > 0)
    .map(
      (status) =>
        `${plural(countOf(status), 'run')} ${countOf(status) === 1 ? 'was' : 'were'} ${status}.`,
    );
  const sentences = [
    right === 1 ? 'The result is right.' : `All ${right} results are right.`,
    ...leftOut,
    request.sweep
      ? (quickestCopies(snapshot) ?? winnerOf(snapshot))
      : fastestOf(snapshot, baseline),
    adviceOn(own),
  ];
  return { tone: 'good', text: sentences.filter(Boolean).join(' ') };
}
