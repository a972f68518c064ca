/** Two snapshots side by side. */
import { groupBy, sameJson } from '../../base/collections';
import { describeRun, describeValue, machineFacts } from '../../model/describe';
import { problemOf } from '../../model/problems/catalogue';
import type { Snapshot } from '../../files/snapshot';
import { driftOf } from '../../measuring/drift';
import { compareSeparateSeries, type Comparison, type Verdict } from '../../measuring/statistics';
import type { Pair, ParamValue } from '../../base/params/param';
import { isFaulty, isTimed, type Clock, type Run, type Status } from '../../model/run';
import { problemKey } from '../../model/problems/problem-key';
import { adviceCodesOf, countsOf, type Counts } from './counts';

export interface Difference {
  what: string;
  baseline: string;
  subject: string;
}

export interface RunPair {
  name: string;
  variant: string;
  /** The parameters in which the two runs differ. */
  differences: Difference[];
  status: { baseline: Status; subject: Status };
  /** What is the matter with the subject, if it has gone wrong since the baseline. */
  becameWrong?: string;
  /** What the subject is, against the baseline, by the kernel's time. */
  verdict: Verdict;
  /** Why the verdict is `cannot tell`, if it is. */
  reason?: string;
  kernelMs?: Comparison & { baseline: number; subject: number };
  endToEndMs?: Comparison & { baseline: number; subject: number };
  /** Of two right runs that lack a time, what their replays counted. */
  counts?: { baseline: Counts; subject: Counts };
  /** Beside `counts`: the codes of the advice that only the baseline has, and only the subject. */
  advice?: { gone: string[]; added: string[] };
}

export interface SnapshotComparison {
  pairs: RunPair[];
  unpaired: { baseline: string[]; subject: string[] };
  /** Every run of the subject that is wrong or failed, or can no longer be launched. */
  wrong: string[];
  machine: Difference[];
}

function paramDifferences(baseline: Run, subject: Run): Difference[] {
  return Object.entries(problemOf(subject).params).flatMap(([what, param]) => {
    const [before, after] = [
      baseline.params[what] ?? param.default,
      subject.params[what] ?? param.default,
    ];
    return sameJson(before, after)
      ? []
      : [{ what, baseline: describeValue(what, before), subject: describeValue(what, after) }];
  });
}

const hasBecomeWrong = (baseline: Run, subject: Run): boolean =>
  isFaulty(subject)
    ? !isFaulty(baseline)
    : subject.status === 'refused' && baseline.status === 'ok';

function countsAndAdvice(baseline: Run, subject: Run): Pick<RunPair, 'counts' | 'advice'> {
  const [before, after] = [countsOf(baseline), countsOf(subject)];
  if (!before || !after) return {};
  const onlyIn = (run: Run, other: Run) =>
    adviceCodesOf(run).filter((code) => !adviceCodesOf(other).includes(code));
  return {
    counts: { baseline: before, subject: after },
    advice: { gone: onlyIn(baseline, subject), added: onlyIn(subject, baseline) },
  };
}

function pairOf(name: string, baseline: Run, subject: Run): RunPair {
  const pair = {
    name,
    variant: subject.variant,
    differences: paramDifferences(baseline, subject),
    status: { baseline: baseline.status, subject: subject.status },
    ...(hasBecomeWrong(baseline, subject) && {
      becameWrong: subject.findings[0]?.message ?? `It is ${subject.status}.`,
    }),
  };
  if (!isTimed(baseline) || !isTimed(subject)) {
    const blamesBaseline = subject.status === 'ok' && !isTimed(baseline);
    const [side, run] = blamesBaseline ? ['baseline', baseline] : ['subject', subject];
    return {
      ...pair,
      verdict: 'cannot tell',
      reason: `the ${side} ${run.status === 'ok' ? 'has no time' : `is ${run.status}`}`,
      ...countsAndAdvice(baseline, subject),
    };
  }
  const by = (clock: Clock) => ({
    ...compareSeparateSeries(
      subject.timing[clock],
      baseline.timing[clock],
      Math.max(driftOf(baseline, clock), driftOf(subject, clock)),
    ),
    baseline: baseline.timing[clock].median,
    subject: subject.timing[clock].median,
  });
  const kernelMs = by('kernelMs');
  return {
    ...pair,
    verdict: kernelMs.verdict,
    ...(kernelMs.verdict === 'cannot tell' && { reason: 'noise could explain the difference' }),
    kernelMs,
    endToEndMs: by('endToEndMs'),
  };
}

function machineDifferences(baseline: Snapshot, subject: Snapshot): Difference[] {
  const factsOf = ({ machine, app }: Snapshot) =>
    new Map([...machineFacts(machine), ['Warpscope', app.version]]);
  const [before, after] = [factsOf(baseline), factsOf(subject)];
  return [...new Set([...before.keys(), ...after.keys()])]
    .map((what) => ({
      what,
      baseline: before.get(what) ?? 'none',
      subject: after.get(what) ?? 'none',
    }))
    .filter((difference) => difference.baseline !== difference.subject);
}

function valueOn(axis: string, { params }: Run): ParamValue | undefined {
  const side = ['blockX', 'blockY'].indexOf(axis);
  return side < 0 ? params[axis] : (params.block as Pair | undefined)?.[side];
}

/**
 * Each run of the subject that has a partner, with that partner. The two do the same amount of work,
 * whatever the seed or the launch. But a point of a sweep stands for its own values only.
 */
function partnersOf(baseline: Snapshot, subject: Snapshot): Map<Run, Run> {
  const { sizeParams } = problemOf(subject.request);
  if (problemKey(baseline.request) !== problemKey(subject.request)) return new Map();
  const swept = [baseline, subject]
    .flatMap(({ request }) => request.sweep ?? [])
    .filter(({ values }) => values.length > 1)
    .map((axis) => axis.name);
  const keyOf = (run: Run) =>
    JSON.stringify([run.variant, [...sizeParams, ...swept].map((axis) => valueOn(axis, run))]);
  const free = groupBy(baseline.runs, keyOf);
  return new Map(
    subject.runs.flatMap((run) => {
      const partner = free.get(keyOf(run))?.shift();
      return partner ? [[run, partner]] : [];
    }),
  );
}

export function compareSnapshots(baseline: Snapshot, subject: Snapshot): SnapshotComparison {
  const partners = partnersOf(baseline, subject);
  const paired = new Set(partners.values());
  const named = ({ request, runs }: Snapshot, wanted: (run: Run) => boolean) =>
    runs.filter(wanted).map((run) => describeRun(request, run));
  return {
    pairs: [...partners]
      .filter((runs) => runs.some(({ status }) => status !== 'unavailable'))
      .map(([run, partner]) => pairOf(describeRun(subject.request, run), partner, run)),
    unpaired: {
      baseline: named(baseline, (run) => !paired.has(run)),
      subject: named(subject, (run) => !partners.has(run)),
    },
    wrong: named(subject, (run) => isFaulty(run) || hasBecomeWrong(partners.get(run) ?? run, run)),
    machine: machineDifferences(baseline, subject),
  };
}
