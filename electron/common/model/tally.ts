/** The standard deviation of the estimate from `samples` darts, when a dart hits with odds `p`. */
import { area } from './geometry';
import { problemOf } from './problems/catalogue';
import { itemsIn } from './problems/problem';
import type { Spec } from './run';
import { isBuiltInKernel } from './variants';
export const standardError = (samples: number, p = Math.PI / 4): number =>
  4 * Math.sqrt((p * (1 - p)) / samples);

/**
 * A plain kernel has nowhere to count its draws. Each thread of a built-in one throws one dart,
 * unless its bounds check stops it. A user's is taken to throw those that were asked for.
 */
export function dartsThrown(run: Spec, blocksDone?: number): number {
  const { params, launch } = run;
  const asked = itemsIn(problemOf(run).domain(params));
  if (!launch || !isBuiltInKernel(run)) return asked;
  const threads = (blocksDone ?? area(launch.grid)) * area(launch.block);
  return params.guard === false ? threads : Math.min(threads, asked);
}
