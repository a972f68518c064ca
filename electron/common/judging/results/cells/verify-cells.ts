import { sameJson } from '../../../base/collections';
import { picturedArray } from '../../../model/pictured-array';
import { problemOf } from '../../../model/problems/catalogue';
import { matrixResult, type MatrixResult, type Run } from '../../../model/run';
import { CellState, unpackTile, type Tile } from '../../../model/tile';
import { near, type Objection } from '../objection';
import { roundingObjections } from './rounding';

const CELL_BYTES = 4;

export function cellContradictions(run: Run): Objection[] | undefined {
  const [result, array] = [matrixResult(run), picturedArray(run)];
  if (!result || !array) return undefined;
  return [
    result.unwritten + (result.wrong ?? 0) > 0 && 'it is marked ok, but has bad cells',
    run.picture &&
      unpackTile(run.picture).state.some((state) => state !== CellState.right) &&
      'it is marked ok, but its heatmap shows bad cells',
    run.rowTable?.some((offset, row) => offset !== row * array.cols * CELL_BYTES) &&
      'its table of rows does not point at the rows',
    run.curve && 'it has a curve, which only a count of hits gives',
  ];
}

const sameChecksum = (a: MatrixResult, b: MatrixResult): boolean =>
  near(a.checksum, b.checksum, Number.isSafeInteger(b.checksum) ? 0 : 1e-12);

const sameCells = (a: Tile, b: Tile): boolean =>
  a.value.every((value, point) => value === b.value[point] && a.error[point] === b.error[point]);

export function cellDisagreements(run: Run, right: Run): Objection[] {
  const [theirs, ours] = [matrixResult(run), matrixResult(right)];
  if (!theirs || !ours) return [];
  const frames = [run, right].map(({ picture }) => [picture?.window, picture?.type]);
  if (run.picture && !sameJson(frames[0], frames[1]))
    return ['its heatmap is not one of this output'];
  const [tile, rightTile] = [run, right].map(({ picture }) => picture && unpackTile(picture));
  if (problemOf(run).roundingError && rightTile)
    return roundingObjections(run, tile, ours, rightTile);
  return [
    !sameChecksum(theirs, ours) &&
      `it claims the checksum ${theirs.checksum}, and the right one is ${ours.checksum}`,
    theirs.relativeError !== ours.relativeError && 'it states an error, but must be exact',
    tile && rightTile && !sameCells(tile, rightTile) && 'its heatmap is not the right output',
  ];
}
