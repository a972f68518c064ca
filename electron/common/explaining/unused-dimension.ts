import { sameJson } from '../base/collections';
import { problemOf } from '../model/problems/catalogue';
import { itemsIn } from '../model/problems/problem';
import { count, shape } from '../base/format';
import type { ProblemReplay } from '../model/facts';
import { area } from '../model/geometry';
import type { Finding } from '../model/run';

const FLAT_BLOCK = 256;

/** Explains a wrong output: the launch is 2D, and the kernel reads only x. */
export function unusedDimension(replay: ProblemReplay): Finding | undefined {
  const { params, launch, outline } = replay;
  const { block, grid } = launch;
  const copies = block[1] * grid[1];
  const [readsX, readsY] = outline.readsDimension;
  // A kernel that reads neither, such as an empty one, has not mixed them up.
  if (copies === 1 || readsY || !readsX) return undefined;
  const items = itemsIn(problemOf(replay).domain(params));
  const flat: [number, number] = [Math.ceil(items / FLAT_BLOCK), 1];
  const distinct = (area(block) * area(grid)) / copies;
  const followsControls = sameJson(block, params.block);
  return {
    code: 'unused-dimension',
    severity: 'error',
    param: 'block',
    message: `The launch is 2D, with ${shape(grid)} blocks of ${shape(block)} threads, but the kernel never reads threadIdx.y or blockIdx.y. So there are only ${count(distinct)} different threads, and each one's work is done ${count(copies)} times. Use y for the row, or launch along x alone.`,
    ...(followsControls && {
      fix: { label: 'Launch along x', params: { block: [FLAT_BLOCK, 1], grid: flat } },
    }),
  };
}
