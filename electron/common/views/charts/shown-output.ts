import { describeRun } from '../../model/describe';
import type { ArrayLayout } from '../../model/problems/layout';
import { picturedArray } from '../../model/pictured-array';
import type { Run } from '../../model/run';
import { unpackTile, type Tile } from '../../model/tile';
import { picturedRun } from '../pictures/run-to-show';
import type { Subject } from './figure';

export interface ShownOutput {
  run: Run;
  /** Its variant, and its point of a sweep. */
  name: string;
  array: ArrayLayout;
  tile: Tile;
}

/** The output for a figure to draw. Another run's never stands in for that of one which has none. */
export function shownOutput({ snapshot, focus }: Subject): ShownOutput | undefined {
  const run = picturedRun(snapshot, focus);
  const array = run && picturedArray(run);
  if (!run?.picture || !array || (focus && focus.variant !== run.variant)) return undefined;
  return { run, name: describeRun(snapshot.request, run), array, tile: unpackTile(run.picture) };
}
