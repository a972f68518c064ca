/** What a pass needs beyond the usual when its answer is a tally. */
import type { Verification } from '#common/judging/judge';
import { thinnedWith, type CurvePoint } from '#common/judging/results/tally/curve';
import { dartsThrown } from '#common/judging/results/tally/estimate';
import { measuresDistance } from '#common/judging/results/tally/measures-distance';
import type { Addon, Handle, Loadable } from '../addon/addon';

export interface CurveWatcher {
  /** Makes the pass stop now and then to report its counts. */
  curve?: (points: CurvePoint[]) => void;
  /** Where the curve must have points, in units of work. */
  curveAt?: number[];
}

/** Answers with what to call whenever a pass has done its first `done` units. */
export function curveExtender(
  { addon, handle, spec }: { addon: Addon; handle: Handle; spec: Loadable },
  { curve, curveAt }: CurveWatcher,
): (done?: number) => Promise<void> {
  let points: CurvePoint[] = [];
  return async (done) => {
    if (!curve) return;
    const { drawn, hits } = await addon.tally(handle);
    const point: CurvePoint = [spec.code ? dartsThrown(spec, done) : drawn, hits];
    points = curveAt ? [...points, point] : thinnedWith(points, point);
    curve(points);
  };
}

/** Only a tuned kernel counts its draws, and not while it is timed. The others' are worked out. */
export function withDraws(
  verification: Verification,
  spec: Loadable,
  timed: boolean,
): Verification {
  const { check, overrun } = verification;
  if (check.kind !== 'tally' || !(spec.code || timed)) return verification;
  // A plain kernel is given only the hits, and the count of draws lies straight after them.
  const strayed = Number(spec.code !== undefined && check.tally.drawn > 0);
  return {
    ...verification,
    check: {
      ...check,
      tally: { ...check.tally, drawn: dartsThrown(spec) },
      testsNoDarts: spec.code?.modulesPtx?.every((ptx) => !measuresDistance(ptx)),
    },
    overrun: { writes: overrun.writes + strayed, reach: Math.max(overrun.reach, strayed) },
  };
}
