/** A comparison in words, for the window, the terminal and reports. */
import { sameJson, unique } from '../../base/collections';
import type { RunPair, SnapshotComparison } from './compare';
import { count, duration, list, plural, times } from '../../base/format';
import { COUNT_HEADINGS, COUNTED, COUNTS_NOTE, countText, type Counted } from './counts';

export const NOTHING_TO_PAIR =
  'No two runs have the same problem, variant, size and point of a sweep, so nothing can be compared.';

export const NOISE_NOTE =
  'Times move from one process to the next, so "faster" and "slower" need a difference of more than 5% for a kernel on a GPU, and 50% for anything that involves the CPU.';

const MOST_NAMED = 12;

export const someOf = (names: string[]): string =>
  names.slice(0, MOST_NAMED).join('; ') +
  (names.length > MOST_NAMED ? `; and ${count(names.length - MOST_NAMED)} more` : '');

/** A sentence on the runs that have gone wrong since the baseline, if any have. */
export function newlyWrong({ pairs }: SnapshotComparison): string | undefined {
  const broken = pairs.filter(({ becameWrong }) => becameWrong);
  const [first] = broken;
  if (!first) return undefined;
  return `${plural(broken.length, 'run')} ${broken.length === 1 ? 'has' : 'have'} become wrong. ${first.name}: ${first.becameWrong}`;
}

export const changesOf = ({ differences }: RunPair): string =>
  differences.map(({ what, baseline, subject }) => `${what} ${baseline} → ${subject}`).join('; ');

const outcome = (by: RunPair['kernelMs']): string =>
  by ? `${by.verdict}, ${times(by.speedup)}` : '';

/** Such as "fewer sectors, more instructions and wavefronts". */
function countsVerdict({ baseline, subject }: NonNullable<RunPair['counts']>): string {
  if (baseline.isPartial || subject.isPartial) return 'counted only in part: use a smaller size';
  const moved = (word: string, sign: number) => {
    const names = COUNTED.filter((what) => Math.sign(subject[what] - baseline[what]) === sign);
    return names.length > 0 ? [`${word} ${list(names)}`] : [];
  };
  return [...moved('fewer', -1), ...moved('more', 1)].join(', ') || 'the same counts';
}

function countCell({ counts }: RunPair, what: Counted): string {
  if (!counts || counts.baseline[what] + counts.subject[what] === 0) return '';
  return unique([counts.baseline, counts.subject].map((each) => countText(each, what))).join(' → ');
}

const adviceCell = ({ advice: { gone, added } = { gone: [], added: [] } }: RunPair): string =>
  [...gone.map((code) => `${code} is gone`), ...added.map((code) => `${code} is new`)].join(', ');

function verdictOf({ kernelMs, counts, verdict, reason, status, becameWrong }: RunPair): string {
  if (becameWrong) return `now ${status.subject}, was ${status.baseline}`;
  if (status.subject === 'ok' && ['wrong', 'failed'].includes(status.baseline))
    return `now ok, was ${status.baseline}`;
  if (counts) return countsVerdict(counts);
  return outcome(kernelMs) || `${verdict}: ${reason}`;
}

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
  { heading: 'Verdict', cell: verdictOf },
  {
    heading: 'End to end',
    cell: ({ kernelMs, endToEndMs }) => (sameJson(kernelMs, endToEndMs) ? '' : outcome(endToEndMs)),
  },
  ...COUNTED.map((what) => ({
    heading: COUNT_HEADINGS[what],
    numeric: true,
    cell: (pair: RunPair) => countCell(pair, what),
  })),
  { heading: 'Advice', cell: adviceCell },
  { heading: 'Changed', cell: changesOf },
];

export interface PairTable {
  label: string;
  pairs: RunPair[];
  /** Only those that have something in them. */
  columns: typeof PAIR_COLUMNS;
  note?: string;
}

/** Counts have a table of their own, so that none stands in a row with times. */
export const pairTablesOf = (all: RunPair[]): PairTable[] =>
  [
    { label: 'Pairs', pairs: all.filter(({ counts }) => !counts) },
    { label: 'Counts', pairs: all.filter(({ counts }) => counts), note: COUNTS_NOTE },
  ]
    .filter(({ pairs }) => pairs.length > 0)
    .map((each) => ({
      ...each,
      columns: PAIR_COLUMNS.filter(({ cell }) => each.pairs.some(cell)),
    }));
