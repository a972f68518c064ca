/** When a user's kernel replays by itself, as it is typed. */
import { problemOf } from '../model/problems/catalogue';
import { isOwnRun } from '../model/source/own-kernel';
import type { Params } from '../base/params/param';
import { effortOf } from './effort';
import { isRunnable, type Plan } from './plan';
import type { Request } from '../model/request-schema';

/** About a matmul of 160², which a laptop replays in a fraction of a second. */
const MOST_EFFORT = 1e7;
const SUGGESTED_EFFORT = 1e6;

/** Whether the kernel compiles, and is to be replayed and not run on a GPU. Host code runs only when asked. */
export const wouldReplay = (plans: Plan[]): boolean =>
  plans.some(
    (plan) =>
      isOwnRun(plan.run) && plan.run.ranOn === 'replay' && isRunnable(plan) && !plan.isSolution,
  );

export const isSmall = (request: Request): boolean =>
  !request.sweep && effortOf(request) <= MOST_EFFORT;

/** The changes that would make a request small, if there are any. */
export function smallSizeFor(request: Request): Params | undefined {
  const { sizes, sizeParams } = problemOf(request);
  if (request.sweep) return undefined;
  return sizes
    .map((size): Params => ({
      ...Object.fromEntries(sizeParams.map((name) => [name, size])),
      grid: 'auto',
    }))
    .findLast(
      (changes) =>
        effortOf({ ...request, params: { ...request.params, ...changes } }) <= SUGGESTED_EFFORT,
    );
}
