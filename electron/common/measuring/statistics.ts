/** Timings are skewed by rare slow samples, so everything here rests on ranks and not on means. */
import type { Series } from '../model/run';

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

/** One sample says nothing of the next, and so has no interval. */
export const hasInterval = (samples: readonly number[]): boolean => samples.length > 1;

/**
 * The range of two to five samples holds the median only 50 to 94 times in 100. So it is stretched
 * at each end by this many of its own widths, on a log scale. That reaches 95 even for evenly
 * spread times, which were the hardest of the bell-shaped, skewed and heavy-tailed kinds tried.
 */
const STRETCH: Record<number, number> = { 2: 16, 3: 1.5, 4: 0.5, 5: 0.15 };

/**
 * Where the true median lies with 95% confidence. From six samples on that holds whatever the
 * distribution, since the number of samples below the median is binomial.
 */
export function medianInterval(samples: readonly number[]): Interval {
  const sorted = ascending(samples);
  const n = sorted.length;
  const skipped = Math.max(0, Math.floor((n - 1) / 2 - 0.98 * Math.sqrt(n)));
  const [low, high] = [sorted[skipped] ?? NaN, sorted[n - 1 - skipped] ?? NaN];
  const stretch = low > 0 ? (high / low) ** (STRETCH[n] ?? 0) : 1;
  return { low: low / stretch, high: high * stretch };
}

/** Half the width of that interval, as a share of the median. */
export function spreadOf(samples: readonly number[]): number {
  const { low, high } = medianInterval(samples);
  return high === low ? 0 : (high - low) / 2 / median(samples);
}

export type Verdict = 'faster' | 'slower' | 'same' | 'cannot tell';

/** Differences this small come and go even between runs that take turns. */
const MARGIN = 1.02;
const FEWEST_FOR_VERDICT = 3;

export interface Comparison extends Interval {
  /** The baseline's time over the subject's. */
  speedup: number;
  verdict: Verdict;
}

/** For runs that took turns in one process. */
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

/**
 * For runs from separate processes. All the samples of one process share its clock speeds, its
 * neighbours and where its buffers landed, so they cannot show how far the next process will be.
 * `drift` is the ratio of times that this alone can explain.
 */
export function compareSeparateSeries(
  subject: Series,
  baseline: Series,
  drift: number,
): Comparison {
  const { speedup, ...sampled } = compareSeries(subject, baseline);
  // The two errors are independent, so they add in squares.
  const widened = (ratio: number) => Math.exp(Math.hypot(Math.log(ratio), Math.log(drift)));
  const low = speedup / widened(speedup / sampled.low);
  const high = speedup * widened(sampled.high / speedup);
  const stands = sampled.verdict === 'same' || low > 1 || high < 1;
  return { speedup, low, high, verdict: stands ? sampled.verdict : 'cannot tell' };
}
