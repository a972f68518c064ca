/** The counts of a tally as a pass goes on. */
import { range, unique } from '../../../base/collections';
import { sliceEnds } from '../../../measuring/pacing';
import type { Pair } from '../../../base/params/param';
import type { Run } from '../../../model/run';
import { isPlainKernel } from '../../../model/variants';
import { samplesOf } from './estimate';

export type CurvePoint = [drawn: number, hits: number];

const POINTS_PER_DECADE = 16;

/** Where a pass that makes a curve stops. `wanted` stand in for steps that are even on a log axis. */
export const curveStops = (units: number, slice: number, wanted?: number[]): Iterable<number> =>
  wanted
    ? unique([...sliceEnds(units, slice), ...wanted.filter((end) => end < units)]).sort(
        (a, b) => a - b,
      )
    : sliceEnds(units, slice, POINTS_PER_DECADE);

/** The newest point is always there, but is kept only if it is far enough from the one before. */
export function thinnedWith(points: CurvePoint[], newest: CurvePoint): CurvePoint[] {
  const [older, old] = [points.at(-2), points.at(-1)];
  const isTooClose = old && (old[0] === newest[0] || (older && old[0] < older[0] * 1.1));
  return [...(isTooClose ? points.slice(0, -1) : points), newest];
}

const MOST_THREADS = 1024;

/** The most threads at whose multiples all of a curve's points lie, but for its very end. */
function largestBlockFor(curveAt: number[], run: Run): number {
  const end = samplesOf(run);
  const fits = (threads: number) => curveAt.every((drawn) => drawn >= end || drawn % threads === 0);
  return range(MOST_THREADS + 1).findLast(fits) ?? 1;
}

/** How a run of `variant` gets a point wherever one of these runs' curves has one. */
export function stopsForCurves(
  runs: [Run, ...Run[]],
  variant: string,
): { block: Pair; curveAt: number[] } | undefined {
  const draws = unique(runs.flatMap(({ curve = [] }) => curve.map(([drawn]) => drawn)));
  if (draws.length === 0) return undefined;
  // A replay can stop only between blocks, and they are its units of work.
  const threads = isPlainKernel({ ...runs[0], variant }) ? largestBlockFor(draws, runs[0]) : 1;
  const curveAt = draws.map((drawn) => Math.ceil(drawn / threads)).sort((a, b) => a - b);
  return { block: [threads, 1], curveAt };
}
