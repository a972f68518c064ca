/** The one thing to say of a result. */
import { leastBy } from './collections';
import { describeRun } from './describe';
import type { Snapshot } from './files/snapshot';
import { findingsOf } from './findings';
import { duration, plural, times } from './format';
import { CUSTOM } from './kernels/source';
import { speedupOf } from './measuring/speedup';
import { isTimed, type Finding } from './run';

export interface Headline {
  tone: 'good' | 'bad' | 'plain';
  text: string;
  fix?: Finding['fix'];
}

/** `pending` are the runs that are still going on. Their predictions are no verdict yet. */
export function headlineOf(
  { request, runs }: Snapshot,
  baseline: string,
  pending: number[] = [],
): Headline | undefined {
  const final = runs.filter((_, index) => !pending.includes(index));
  const right = final.filter(({ status }) => status === 'ok');
  // A sweep is expected to stray into launches that are refused.
  const faults = final.filter(
    ({ status }) =>
      status === 'wrong' || status === 'failed' || (status === 'refused' && !request.sweep),
  );
  const [fault] = findingsOf(faults);
  if (fault?.runs[0]) {
    const who =
      runs.length === 1
        ? ''
        : `${fault.runs.length === 1 ? describeRun(request, fault.runs[0]) : plural(fault.runs.length, 'run')}: `;
    return {
      tone: 'bad',
      text: who + fault.finding.message,
      fix: request.sweep ? undefined : fault.finding.fix,
    };
  }
  // An edited file may have lost the finding.
  if (faults[0])
    return { tone: 'bad', text: `${describeRun(request, faults[0])}: ${faults[0].status}.` };
  if (pending.length > 0) return undefined;
  if (runs.some(({ status }) => status === 'cancelled'))
    return {
      tone: 'plain',
      text: `Cancelled, with ${right.length} of ${plural(runs.length, 'run')} done.`,
    };
  if (right.length === 0)
    return {
      tone: 'plain',
      text: `Nothing could run. ${findingsOf(runs)[0]?.finding.message ?? ''}`,
    };

  const leftOut = ['refused', 'skipped'].flatMap((status) => {
    const { length } = runs.filter((run) => run.status === status);
    return length === 0
      ? []
      : `${plural(length, 'run')} ${length === 1 ? 'was' : 'were'} ${status}.`;
  });
  const verified = [
    right.length === 1 ? 'The result is right.' : `All ${right.length} results are right.`,
    ...leftOut,
  ].join(' ');
  // Where the baseline is itself on the GPU, a CPU run is there only for scale.
  const onGpu = runs.filter(({ ranOn, status }) => ranOn === 'gpu' && status === 'ok');
  const own = onGpu.filter(({ variant }) => variant === CUSTOM);
  const rivals =
    own.length > 0 ? own : onGpu.some(({ variant }) => variant === baseline) ? onGpu : runs;
  const best = request.sweep
    ? undefined
    : leastBy(rivals.filter(isTimed), ({ timing }) => timing.kernelMs.median);
  if (!best) return { tone: 'good', text: verified };
  const [alone, whole] = [
    speedupOf(best, runs, baseline, 'kernelMs'),
    speedupOf(best, runs, baseline, 'endToEndMs'),
  ];
  const copies =
    whole && times(whole.speedup) !== times(alone?.speedup ?? 0) && best.ranOn === 'gpu'
      ? `, or ${times(whole.speedup)} end to end`
      : '';
  const against =
    alone?.verdict === 'faster' ? `: ${times(alone.speedup)} ${baseline}${copies}` : '';
  return {
    tone: 'good',
    text: `${verified} ${best.variant} takes ${duration(best.timing.kernelMs.median)}${against}.`,
  };
}
