/** Which requests are cheap enough to run without being asked. */
import { sum } from '../base/collections';
import { problemOf } from '../model/problems/catalogue';
import type { LaunchParams } from '../model/problems/standard-params';
import type { Request } from '../model/request-schema';
import { pointsOf } from '../model/sweep';
import { area } from '../model/geometry';
import type { Spec } from '../model/run';

/** Even a laptop's CPU replays this much in a moment. */
const ALWAYS_CHEAP = 1e8;
const PATIENCE_MS = 2000;
/** Sampling a point takes a while, however little work it has. */
const MOST_CHEAP_POINTS = 4;
const MOST_SAMPLED_BLOCK_EFFORT = 2 ** 25;
/** All of a set-up kernel must run, however few blocks follow it. */
const MOST_SAMPLED_SCRATCH_CELLS = 2 ** 20;

export function effortOf(request: Request): number {
  const problem = problemOf(request);
  return sum(
    pointsOf(request).map(({ params }) => {
      const { block, grid } = params as Partial<LaunchParams>;
      return (
        problem.work(params).effort +
        (block && grid && grid !== 'auto' ? 8 * area(block) * area(grid) : 0)
      );
    }),
  );
}

/** Starting a thread counts too, even one that has nothing to do. */
export const effortOfRun = (run: Spec): number =>
  problemOf(run).work(run.params).effort +
  (run.launch ? area(run.launch.grid) * area(run.launch.block) : 0);

/** `last` is the experiment's last whole run on this machine. */
export function isCheap(request: Request, last?: { effort: number; ms: number }): boolean {
  const effort = effortOf(request);
  if (pointsOf(request).length > MOST_CHEAP_POINTS) return false;
  return (
    effort <= ALWAYS_CHEAP ||
    (last !== undefined && last.ms * Math.max(1, effort / last.effort) <= PATIENCE_MS)
  );
}

/** Beside a GPU, a built-in kernel is replayed only for its costs, which are not worth a wait. */
export const isQuickToSample = (run: Spec): boolean =>
  effortOfRun(run) / area(run.launch?.grid ?? [1, 1]) <= MOST_SAMPLED_BLOCK_EFFORT &&
  problemOf(run).layout(run.params).scratchCells <= MOST_SAMPLED_SCRATCH_CELLS;
