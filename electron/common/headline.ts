/** The one thing to say of a result. */
import { leastBy } from './collections';
import { describePoint, describeRun } from './describe';
import type { Snapshot } from './files/snapshot';
import { findingsOf } from './findings';
import { duration, plural, times } from './format';
import { CUSTOM } from './kernels/source';
import { speedupOf } from './measuring/speedup';
import { winnersByVariant } from './measuring/winners';
import { isFaulty, isTimed, type Finding, type Run, ownIfAny } from './run';
import { isContest } from './sweep';
import { hasEndToEnd } from './table';

export interface Headline {
  tone: 'good' | 'bad' | 'plain';
  text: string;
  fix?: Finding['fix'];
}

function faultOf({ request, runs }: Snapshot, final: Run[]): Headline | undefined {
  // A sweep is expected to stray into launches that are refused.
  const faults = final.filter(
    (run) => isFaulty(run) || (run.status === 'refused' && !request.sweep),
  );
  const [fault] = findingsOf(faults);
  if (!fault?.runs[0]) {
    // An edited file may have lost the finding.
    return (
      faults[0] && { tone: 'bad', text: `${describeRun(request, faults[0])}: ${faults[0].status}.` }
    );
  }
  const who =
    fault.runs.length === 1
      ? describeRun(request, fault.runs[0])
      : plural(fault.runs.length, 'run');
  return {
    tone: 'bad',
    text: (runs.length === 1 ? '' : `${who}: `) + fault.finding.message,
    fix: request.sweep ? undefined : fault.finding.fix,
  };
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

function fastestOf({ request, runs }: Snapshot, baseline: string): string | undefined {
  // Where the baseline is itself on the GPU, a CPU run is there only for scale.
  const onGpu = runs.filter(({ ranOn, status }) => ranOn === 'gpu' && status === 'ok');
  const rivals = ownIfAny(onGpu, onGpu.some(({ variant }) => variant === baseline) ? onGpu : runs);
  const best = leastBy(rivals.filter(isTimed), ({ timing }) => timing.kernelMs.median);
  if (!best) return undefined;

  const takes = `${best.variant} takes ${duration(best.timing.kernelMs.median)}`;
  const alone = speedupOf(best, runs, baseline, 'kernelMs');
  if (alone?.verdict !== 'faster') return `${takes}.`;
  const whole = hasEndToEnd(request) && speedupOf(best, runs, baseline, 'endToEndMs');
  const copies =
    whole && times(whole.speedup) !== times(alone.speedup) && best.ranOn === 'gpu'
      ? `, or ${times(whole.speedup)} end to end`
      : '';
  return `${takes}: ${times(alone.speedup)} the speed of ${baseline}${copies}.`;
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
  const own = runs.filter(({ variant }) => variant === CUSTOM);
  if (own[0] && !own.some(({ status }) => status === 'ok'))
    return { tone: 'plain', text: `custom did not run. ${own[0].findings[0]?.message ?? ''}` };
  if (right === 0)
    return {
      tone: 'plain',
      text: `Nothing could run. ${findingsOf(runs)[0]?.finding.message ?? ''}`,
    };

  const leftOut = (['refused', 'skipped'] as const)
    .filter((status) => countOf(status) > 0)
    .map(
      (status) =>
        `${plural(countOf(status), 'run')} ${countOf(status) === 1 ? 'was' : 'were'} ${status}.`,
    );
  const sentences = [
    right === 1 ? 'The result is right.' : `All ${right} results are right.`,
    ...leftOut,
    request.sweep ? winnerOf(snapshot) : fastestOf(snapshot, baseline),
  ];
  return { tone: 'good', text: sentences.filter(Boolean).join(' ') };
}
