/** A tally counts the darts that land in a quarter circle, and so estimates π. */
import { area } from '../../../model/geometry';
import { problemOf } from '../../../model/problems/catalogue';
import { itemsIn } from '../../../model/problems/problem';
import type { Spec } from '../../../model/run';
import { isBuiltInKernel } from '../../../model/variants';

/** 95% of estimates lie within so many standard errors. */
export const Z95 = 1.96;
/** A sound generator strays further once in 500 million runs. */
export const MOST_DEVIATIONS = 6;

/** The darts that were asked for. */
export const samplesOf = (run: Spec): number => itemsIn(problemOf(run).domain(run.params));

export const estimateOf = (hits: number, samples: number): number => (4 * hits) / samples;

/** The standard deviation of the estimate from `samples` darts, when a dart hits with odds `p`. */
export const standardError = (samples: number, p = Math.PI / 4): number =>
  4 * Math.sqrt((p * (1 - p)) / samples);

/** How many standard errors an estimate lies from π. */
export const deviationsOf = (estimate: number, samples: number): number =>
  Math.abs(estimate - Math.PI) / standardError(samples);

/**
 * A plain kernel has nowhere to count its draws. Each thread of a built-in one throws one dart,
 * unless its bounds check stops it. A user's is taken to throw those that were asked for.
 */
export function dartsThrown(run: Spec, blocksDone?: number): number {
  const { params, launch } = run;
  if (!launch || !isBuiltInKernel(run)) return samplesOf(run);
  const threads = (blocksDone ?? area(launch.grid)) * area(launch.block);
  return params.guard === false ? threads : Math.min(threads, samplesOf(run));
}
