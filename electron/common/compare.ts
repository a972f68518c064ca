/** Two snapshots side by side. */
import { sameJson } from './collections';
import { describeRun, describeValue, machineFacts } from './describe';
import { experimentNamed } from './experiments';
import type { Snapshot } from './files/snapshot';
import { duration, times } from './format';
import { compareSeries, type Comparison, type Verdict } from './measuring/statistics';
import { isTimed, type Run } from './run';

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
  /** What the subject is, against the baseline, by the kernel's time. */
  verdict: Verdict;
  /** Why there are no times to compare, if there are none. */
  reason?: string;
  kernelMs?: Comparison & { baseline: number; subject: number };
  endToEndMs?: Comparison & { baseline: number; subject: number };
}

export interface SnapshotComparison {
  pairs: RunPair[];
  unpaired: { baseline: string[]; subject: string[] };
  machine: Difference[];
}

function paramDifferences(baseline: Run, subject: Run): Difference[] {
  return Object.entries(experimentNamed(subject.experiment).params).flatMap(([what, param]) => {
    const [before, after] = [
      baseline.params[what] ?? param.default,
      subject.params[what] ?? param.default,
    ];
    return sameJson(before, after)
      ? []
      : [{ what, baseline: describeValue(what, before), subject: describeValue(what, after) }];
  });
}

/** Times can be compared if the amount of work is the same, whatever the seed or the launch. */
function sameWork(a: Run, b: Run): boolean {
  const { sizeParams } = experimentNamed(a.experiment);
  return a.variant === b.variant && sizeParams.every((name) => a.params[name] === b.params[name]);
}

function pairOf(name: string, baseline: Run, subject: Run): RunPair {
  const pair = { name, variant: subject.variant, differences: paramDifferences(baseline, subject) };
  if (!isTimed(baseline) || !isTimed(subject)) {
    const [side, run] = isTimed(baseline) ? ['subject', subject] : ['baseline', baseline];
    return {
      ...pair,
      verdict: 'cannot tell',
      reason: `the ${side} ${run.status === 'ok' ? 'has no time' : `is ${run.status}`}`,
    };
  }
  const by = (clock: 'kernelMs' | 'endToEndMs') => ({
    ...compareSeries(subject.timing[clock], baseline.timing[clock]),
    baseline: baseline.timing[clock].median,
    subject: subject.timing[clock].median,
  });
  return {
    ...pair,
    verdict: by('kernelMs').verdict,
    kernelMs: by('kernelMs'),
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

export function compareSnapshots(baseline: Snapshot, subject: Snapshot): SnapshotComparison {
  const partners = new Map<Run, Run>();
  const free = new Set(
    baseline.request.experiment === subject.request.experiment ? baseline.runs : [],
  );
  // Exact matches first, so that a looser one cannot take another run's twin.
  for (const exact of [true, false]) {
    for (const run of subject.runs.filter((each) => !partners.has(each))) {
      const partner = [...free].find(
        (other) => sameWork(other, run) && (!exact || sameJson(other.params, run.params)),
      );
      if (!partner) continue;
      partners.set(run, partner);
      free.delete(partner);
    }
  }
  const paired = new Set(partners.values());
  return {
    pairs: subject.runs.flatMap((run) => {
      const partner = partners.get(run);
      const moot = run.status === 'unavailable' && partner?.status === 'unavailable';
      return partner && !moot ? [pairOf(describeRun(subject.request, run), partner, run)] : [];
    }),
    unpaired: {
      baseline: baseline.runs
        .filter((run) => !paired.has(run))
        .map((run) => describeRun(baseline.request, run)),
      subject: subject.runs
        .filter((run) => !partners.has(run))
        .map((run) => describeRun(subject.request, run)),
    },
    machine: machineDifferences(baseline, subject),
  };
}

export const NOTHING_TO_PAIR =
  'No two runs have the same experiment, variant and size, so no times can be compared.';

const outcome = (by: RunPair['kernelMs']): string =>
  by ? `${by.verdict}, ${times(by.speedup)}` : '';

export const PAIR_COLUMNS: {
  heading: string;
  numeric?: boolean;
  cell: (pair: RunPair) => string;
}[] = [
  { heading: 'Run', cell: ({ name }) => name },
  {
    heading: 'Baseline',
    numeric: true,
    cell: ({ kernelMs }) => (kernelMs ? duration(kernelMs.baseline) : ''),
  },
  {
    heading: 'Now',
    numeric: true,
    cell: ({ kernelMs }) => (kernelMs ? duration(kernelMs.subject) : ''),
  },
  {
    heading: 'Verdict',
    cell: ({ kernelMs, verdict, reason }) => outcome(kernelMs) || `${verdict}: ${reason}`,
  },
  {
    heading: 'End to end',
    cell: ({ kernelMs, endToEndMs }) => (sameJson(kernelMs, endToEndMs) ? '' : outcome(endToEndMs)),
  },
  {
    heading: 'Changed',
    cell: ({ differences }) =>
      differences
        .map(({ what, baseline, subject }) => `${what} ${baseline} → ${subject}`)
        .join('; '),
  },
];
