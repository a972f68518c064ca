import type { Problem } from '../model/problems/problem';
import { bytes, count } from '../base/format';
import type { Params } from '../base/params/param';
import type { Finding } from '../model/run';
import { bytesIn } from '../model/problems/layout';

/** Bytes in each kind of memory. */
export interface Footprint {
  host: number;
  pinned: number;
  device: number;
  managed: number;
}

export interface FreeMemory {
  host: number;
  gpu: number;
  /** An integrated GPU has no memory of its own, so all that it takes comes out of `host`. */
  isShared?: boolean;
}

type Side = 'host' | 'gpu';

/** Left free for red zones, the cache flusher, libraries' workspaces and the rest of the system. */
const SPARE_BYTES = 256 * 2 ** 20;

/** Managed pages live on either side by turns, and more than the card has free can hang it. */
export const demandOf = (
  { host, pinned, device, managed }: Footprint,
  isShared = false,
): Record<Side, number> => ({
  host: host + pinned + managed + (isShared ? device : 0),
  gpu: isShared ? 0 : device + managed,
});

/** Runs on one problem share its buffers. */
export const combined = (a: Footprint, b: Footprint): Footprint => ({
  host: Math.max(a.host, b.host),
  pinned: Math.max(a.pinned, b.pinned),
  device: Math.max(a.device, b.device),
  managed: Math.max(a.managed, b.managed),
});

const usable = (free: number): number => free - Math.min(SPARE_BYTES, free / 2);

function shortSide(footprint: Footprint, freeMemory: FreeMemory): Side | undefined {
  const demand = demandOf(footprint, freeMemory.isShared);
  return (['gpu', 'host'] as const).find((side) => demand[side] > usable(freeMemory[side]));
}

export const fits = (footprint: Footprint, freeMemory: FreeMemory): boolean =>
  !shortSide(footprint, freeMemory);

function bytesAt(problem: Problem, params: Params): number {
  try {
    return bytesIn(problem.layout(params).arrays);
  } catch {
    // A size so small that some array has no cells.
    return 0;
  }
}

/** Halves the longest dimension until the data has shrunk to `share` of its size. */
function shrunk(problem: Problem, params: Params, share: number): Params {
  const target = bytesAt(problem, params) * share;
  const sizes = Object.fromEntries(problem.sizeParams.map((name) => [name, Number(params[name])]));
  while (bytesAt(problem, { ...params, ...sizes }) > target) {
    const longest = Math.max(...Object.values(sizes));
    if (longest <= 1) break;
    for (const name of problem.sizeParams)
      if (sizes[name] === longest) sizes[name] = Math.floor(longest / 2);
  }
  return sizes;
}

export function outOfMemory(
  problem: Problem,
  params: Params,
  footprint: Footprint,
  freeMemory: FreeMemory,
): Finding | undefined {
  const side = shortSide(footprint, freeMemory);
  if (!side) return undefined;
  const demand = demandOf(footprint, freeMemory.isShared);
  const share = Math.min(
    usable(freeMemory.host) / demand.host,
    demand.gpu > 0 ? usable(freeMemory.gpu) / demand.gpu : 1,
  );
  const sizes = shrunk(problem, params, share * 0.9);
  return {
    code: 'out-of-memory',
    severity: 'error',
    param: problem.sizeParams[0],
    message: `This needs ${bytes(demand[side])} of ${side === 'gpu' ? 'GPU' : 'host'} memory, and ${bytes(usable(freeMemory[side]))} can be spared.`,
    fix: {
      label: `Use ${Object.values(sizes)
        .map((size) => count(Number(size)))
        .join(' × ')}`,
      params: sizes,
    },
  };
}
