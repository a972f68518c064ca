import { range } from '../base/collections';
import type { BlockTrace } from '../model/run';

export interface BlockClocks {
  startNs: ArrayLike<number>;
  endNs: ArrayLike<number>;
  startCycle: ArrayLike<number>;
  sm: ArrayLike<number>;
  timerStepNs: number;
}

/** Blocks that start within this time of the first count as simultaneous. */
const TOGETHER_NS = 2000;

/**
 * Every span comes from the device-wide timer. Each SM has a cycle counter of its own, and all that
 * is kept of those is how much they disagree.
 */
export function blockTraceOf({
  startNs,
  endNs,
  startCycle,
  sm,
  timerStepNs,
}: BlockClocks): BlockTrace {
  const cycles = range(startNs.length)
    .filter((block) => (startNs[block] ?? 0) <= TOGETHER_NS)
    .map((block) => startCycle[block] ?? 0);
  return {
    startNs: Array.from(startNs),
    endNs: Array.from(endNs),
    sm: Array.from(sm),
    timerStepNs,
    cycleSkew: Math.max(...cycles) - Math.min(...cycles),
  };
}
