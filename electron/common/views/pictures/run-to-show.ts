import { focusAmong } from '../charts/figure';
import { sameJson } from '../../base/collections';
import type { Snapshot } from '../../files/snapshot';
import { isOwnRun } from '../../model/source/own-kernel';
import type { Request } from '../../model/request-schema';
import { isFaulty, isTimed, type Run } from '../../model/run';
import type { Region } from '../../model/tile';
import { picturedArray } from '../../model/pictured-array';

export function wholeMatrix(run: Run): Region | undefined {
  const array = picturedArray(run);
  return array && { row: 0, col: 0, rows: array.rows, cols: array.cols };
}

/** A mistake is the picture to see, and failing that a kernel, which has more layers than a CPU run. */
export function picturedRun({ runs }: Snapshot, focus?: Run): Run | undefined {
  const pictured = runs.filter(({ picture }) => picture);
  const rank = ({ status, launch }: Run) => (status === 'wrong' ? 0 : launch ? 1 : 2);
  return focusAmong(
    pictured.sort((a, b) => rank(a) - rank(b)),
    focus,
  );
}

export interface Choice {
  variant: string;
  /** Its place in the sweep. */
  at?: number[];
}

/**
 * The run that the user picked. `madeFor` is the request whose result was on show then: in the
 * result of another, a choice of a right run gives way to a mistake.
 */
export function chosenRun(
  { request, runs }: Snapshot,
  choice: Choice | undefined,
  madeFor: Request | undefined,
): Run | undefined {
  const ofVariant = runs.filter(({ variant }) => variant === choice?.variant);
  const run = ofVariant.find(({ at }) => sameJson(at, choice?.at)) ?? ofVariant[0];
  if (!run || isFaulty(run) || sameJson(madeFor, request)) return run;
  return ofVariant.find(isFaulty) ?? runs.find(isFaulty) ?? run;
}

/** The user's choice, or else the run that has most to show. */
export function runToShow(
  snapshot: Snapshot,
  focus: Run | undefined,
  running: boolean,
): Run | undefined {
  if (focus) return focus;
  const { runs } = snapshot;
  const kernels = runs.filter(({ launch, status }) => launch && status !== 'unavailable');
  const own = runs.find((run) => isOwnRun(run) && run.result);
  const faulty = runs.find(isFaulty);
  const awaited = running ? kernels.find(({ status }) => status !== 'refused') : undefined;
  return (
    faulty ??
    own ??
    awaited ??
    picturedRun(snapshot) ??
    kernels.find(({ status }) => status === 'ok') ??
    runs.findLast(isTimed) ??
    runs[0]
  );
}
