/** What the speedup chart at one size shares with that over many. */
import { describeRun } from '../../model/describe';
import { count, duration, times } from '../../base/format';
import type { Comparison } from '../../measuring/statistics';
import { type Clock, type TimedRun } from '../../model/run';
import { type Subject } from './figure';

import { COPIES_IN_WORDS } from '../../model/copies';
import { problemOf } from '../../model/problems/catalogue';

export const CLOCKS: [Clock, string][] = [
  ['kernelMs', 'Kernel only'],
  ['endToEndMs', 'End to end, with copies'],
];

export const writeRatio = (ratio: number): string =>
  ratio >= 1000 ? `${count(ratio)}×` : times(ratio, 'round');

export function tipOf(
  { snapshot, baseline }: Subject,
  run: TimedRun,
  clock: Clock,
  { speedup, low, high, verdict }: Comparison,
): string {
  const interval = low < high ? `\n95% between ${times(low)} and ${times(high)}` : '';
  const copies =
    clock === 'endToEndMs' && run.copies ? `\nwith ${COPIES_IN_WORDS[run.copies]}` : '';
  return `${describeRun(snapshot.request, run)}\n${duration(run.timing[clock].median)}: ${times(speedup)} ${baseline} (${verdict})${interval}${copies}`;
}

/** On the CPU the two clocks are the same, so without a GPU run there is one panel. */
export const clocksFor = (runs: TimedRun[]): [Clock, string][] =>
  CLOCKS.slice(0, runs.some(({ ranOn }) => ranOn === 'gpu') ? 2 : 1);

/** Only where this machine has measured copies, and none of pinned memory. */
export function pinnedHint({ snapshot: { request, runs, recording } }: Subject): string {
  const isUntried =
    !recording &&
    problemOf(request).params.memory?.choices?.includes('pinned') &&
    runs.some(({ copies }) => copies) &&
    runs.every(({ params }) => params.memory === 'explicit');
  return isUntried ? ' Set memory to pinned for quicker copies.' : '';
}
