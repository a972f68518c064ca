/** Timings are skewed by rare slow samples, so everything here rests on ranks and not on means. */
import type { Series } from '../run';

const ascending = (samples: readonly number[]): number[] => [...samples].sort((a, b) => a - b);

export function median(samples: readonly number[]): number {
  const sorted = ascending(samples);
  const at = (index: number) => sorted[index] ?? NaN;
  return (at(Math.floor((sorted.length - 1) / 2)) + at(Math.floor(sorted.length / 2))) / 2;
}

/** Six digits are more than any timer here resolves, and keep snapshots small. */
export const rounded = (ms: number): number => Number(ms.toPrecision(6));

export function seriesOf(measured: readonly number[]): Series {
  const samples = measured.map(rounded);
  return { median: median(samples), samples };
}

export interface Interval {
  low: number;
  high: number;
}

/**
 * Where the true median lies with 95% confidence, whatever the distribution: the number of samples
 * below it is binomial. With under nine samples this is their whole range.
 */
export function medianInterval(samples: readonly number[]): Interval {
  const sorted = ascending(samples);
  const n = sorted.length;
  const skipped = Math.max(0, Math.floor((n - 1) / 2 - 0.98 * Math.sqrt(n)));
  return { low: sorted[skipped] ?? NaN, high: sorted[n - 1 - skipped] ?? NaN };
}

/** Half the width of that interval, as a share of the median. */
export function spreadOf(samples: readonly number[]): number {
  const { low, high } = medianInterval(samples);
  return high === low ? 0 : (high - low) / 2 / median(samples);
}

export type Verdict = 'faster' | 'slower' | 'same' | 'cannot tell';

/** Differences this small come and go between runs, with the clocks and where buffers land. */
const MARGIN = 1.02;
const FEWEST_FOR_VERDICT = 3;

export interface Comparison extends Interval {
  /** The baseline's time over the subject's. */
  speedup: number;
  verdict: Verdict;
}

export function compareSeries(subject: Series, baseline: Series): Comparison {
  const [ours, theirs] = [medianInterval(subject.samples), medianInterval(baseline.samples)];
  const [low, high] = [theirs.low / ours.high, theirs.high / ours.low];
  const speedup = baseline.median / subject.median;

  let verdict: Verdict = 'cannot tell';
  if (Math.min(subject.samples.length, baseline.samples.length) >= FEWEST_FOR_VERDICT) {
    if (low > MARGIN) verdict = 'faster';
    else if (high < 1 / MARGIN) verdict = 'slower';
    else if (low >= MARGIN ** -2 && high <= MARGIN ** 2) verdict = 'same';
  }
  return { speedup, low, high, verdict };
}
