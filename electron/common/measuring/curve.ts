/** The counts of a tally as a pass goes on. */
import { unique } from '../base/collections';
import { sliceEnds } from './pacing';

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
