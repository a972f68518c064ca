/** A run as a row of text, for the window, the terminal and reports. */
import { groupBy } from '../../base/collections';
import { describeLaunch, describePoint, RAN_ON } from '../../model/describe';
import { describeResult } from '../../judging/results/kinds';
import { problemOf } from '../../model/problems/catalogue';
import type { Snapshot } from '../../files/snapshot';
import { duration, percent, prefixed, times } from '../../base/format';
import { rateOf } from '../../measuring/rates';
import { chooseBaseline, speedupOf } from '../../measuring/speedup';
import { spreadOf } from '../../measuring/statistics';
import type { Request } from '../../model/request-schema';
import { isTimed, type Clock, type Run, type TimedRun } from '../../model/run';
import type { TermId } from '../manual/glossary';
import { adviceCodesOf, COUNT_HEADINGS, COUNTED, countsOf, countText } from './counts';

export interface Column {
  key: string;
  heading: string;
  /** What explains the heading. */
  term?: TermId;
  numeric?: boolean;
  cell: (run: Run) => string;
}

const TERMS: Record<string, TermId> = {
  variant: 'variant',
  ranOn: 'replay',
  status: 'verdict',
  time: 'kernelTime',
  spread: 'spread',
  rate: 'rate',
  share: 'ceiling',
  speedup: 'speedup',
  endToEnd: 'endToEnd',
  endToEndSpeedup: 'speedup',
  instructions: 'replay',
  sectors: 'sector',
  wavefronts: 'wavefront',
};

/** Where the work is itself the copy, there is nothing to add to it. */
export const hasEndToEnd = (request: Request): boolean =>
  problemOf(request).views.includes('speedup');

export const defaultBaseline = ({ runs, request }: Snapshot): string =>
  chooseBaseline(runs, problemOf(request).baseline);

const replayCounts = (run: Run) => (run.ranOn === 'replay' ? countsOf(run) : undefined);

/** The points of a sweep that has no times would otherwise all look alike. */
export const showsCounts = ({ request, runs }: Snapshot): boolean =>
  request.sweep !== undefined && runs.some(replayCounts);

const countColumns = (runs: Run[]): Column[] => [
  ...COUNTED.filter((what) => runs.some((run) => replayCounts(run)?.[what])).map((what) => ({
    key: what,
    heading: COUNT_HEADINGS[what],
    numeric: true,
    cell(run: Run) {
      const counts = replayCounts(run);
      return counts ? countText(counts, what) : '';
    },
  })),
  {
    key: 'advice',
    heading: 'Advice',
    cell: (run) => (replayCounts(run) ? adviceCodesOf(run).join(', ') : ''),
  },
];

/** Only the columns that have something in them. */
export function columnsOf(snapshot: Snapshot, baseline = defaultBaseline(snapshot)): Column[] {
  const { request, runs, machine } = snapshot;
  const timed = (key: string, heading: string, cell: (run: TimedRun) => string): Column => ({
    key,
    heading,
    numeric: true,
    cell: (run) => (isTimed(run) ? cell(run) : ''),
  });
  const pointOf = ({ at }: Run) => String(at);
  const baselines = groupBy(
    runs.filter(({ variant }) => variant === baseline),
    pointOf,
  );
  const speedup = (clock: Clock) => (run: Run) => {
    const comparison = speedupOf(run, baselines.get(pointOf(run)) ?? [], baseline, clock);
    if (!comparison) return '';
    return `${comparison.verdict === 'faster' || comparison.verdict === 'slower' ? '' : '≈ '}${times(comparison.speedup)}`;
  };
  const onGpu = (cell: (run: TimedRun) => string) => (run: TimedRun) =>
    run.ranOn === 'gpu' && hasEndToEnd(request) ? cell(run) : '';

  const columns: Column[] = [
    { key: 'point', heading: 'At', cell: (run) => describePoint(request, run) },
    { key: 'variant', heading: 'Variant', cell: ({ variant }) => variant },
    { key: 'ranOn', heading: 'On', cell: ({ ranOn }) => RAN_ON[ranOn] },
    { key: 'launch', heading: 'Grid of blocks', cell: describeLaunch },
    { key: 'status', heading: 'Verdict', cell: ({ status }) => status },
    timed('time', 'Time', ({ timing: { kernelMs } }) => duration(kernelMs.median)),
    timed('spread', '±', ({ timing: { kernelMs } }) =>
      kernelMs.samples.length > 2 ? percent(spreadOf(kernelMs.samples)) : '?',
    ),
    timed('rate', 'Rate', (run) =>
      prefixed(rateOf(run, machine.gpu).perSecond, rateOf(run, machine.gpu).unit),
    ),
    timed('share', 'Of peak', (run) => {
      const { share } = rateOf(run, machine.gpu);
      return share === undefined ? '' : percent(share);
    }),
    timed('speedup', `vs ${baseline}`, speedup('kernelMs')),
    timed(
      'endToEnd',
      'End to end',
      onGpu(({ timing }) => duration(timing.endToEndMs.median)),
    ),
    timed('endToEndSpeedup', `vs ${baseline}`, onGpu(speedup('endToEndMs'))),
    ...(showsCounts(snapshot) ? countColumns(runs) : []),
    { key: 'result', heading: 'Result', cell: describeResult },
  ];
  return columns
    .filter(({ cell }) => runs.some((run) => cell(run) !== ''))
    .map((column) => ({ ...column, term: TERMS[column.key] }));
}
