/** A product against the right one. Each order of summing rounds differently, but only so much. */
import { sum } from '../../../base/collections';
import { problemOf } from '../../../model/problems/catalogue';
import { itemsIn } from '../../../model/problems/problem';
import { isExact, type Tile } from '../../../model/tile';
import { matrixResult, type MatrixResult, type Run } from '../../../model/run';
import { near, type Objection } from '../objection';

/** An overview samples a few hundred cells at least, and so tells their error to within this factor. */
const SAMPLING = 2;
/** An error that is smaller than the least float32 is stored as zero. */
const UNDERFLOW = 2 ** -148;

const rootMeanSquare = (cells: number[]): number =>
  Math.sqrt(sum(cells.map((cell) => cell * cell)) / cells.length);

/** A cell less its error. These are the same in every right heatmap. */
const trueValues = ({ value, error }: Tile): number[] =>
  Array.from(value, (cell, point) => cell - (error[point] ?? NaN));

function hasTrueValues(tile: Tile, right: Tile, typicalCell: number): boolean {
  const truths = trueValues(right);
  return trueValues(tile).every((claim, point) => {
    // Errors are stored as float32, and so are rounded themselves.
    const errors = Math.abs(tile.error[point] ?? NaN) + Math.abs(right.error[point] ?? NaN);
    const slack = errors * 2 ** -23 + typicalCell * 2 ** -36 + UNDERFLOW;
    return Number.isFinite(claim) && Math.abs(claim - (truths[point] ?? NaN)) <= slack;
  });
}

export function roundingObjections(
  run: Run,
  tile: Tile | undefined,
  right: MatrixResult,
  rightTile: Tile,
): Objection[] {
  const { checksum = NaN, relativeError, check } = matrixResult(run) ?? {};
  if (relativeError === undefined) return ['it does not state its error'];
  const problem = problemOf(run);
  const cells = itemsIn(problem.domain(run.params));
  const allowed = problem.roundingError?.(run.params) ?? 0;
  const typicalCell = rootMeanSquare(trueValues(rightTile));
  const stated = relativeError * typicalCell;
  const shown = tile && rootMeanSquare([...tile.error]);
  if (Math.max(stated, shown ?? 0) > allowed)
    return ['its error is larger than rounding in float32 explains'];

  // A screened run only estimates its error, and may miss a part that all its cells share.
  const estimated = check === 'screened';
  const apart = estimated
    ? 2 * allowed
    : SAMPLING * (stated + (right.relativeError ?? 0) * typicalCell);
  const summing = cells * typicalCell * 2 ** -40;
  const objections: Objection[] = [
    !(Math.abs(checksum - right.checksum) <= cells * (apart + UNDERFLOW) + summing) &&
      `it claims the checksum ${checksum}, and the right one is ${right.checksum}`,
  ];
  if (!tile || shown === undefined) return objections;

  const whole = isExact(tile.window);
  const showsStated =
    Math.abs(stated - shown) <= UNDERFLOW ||
    (whole
      ? near(stated, shown, 1e-5)
      : Math.max(stated, shown) <= SAMPLING * Math.min(stated, shown) + typicalCell * 2 ** -27);
  return [
    ...objections,
    !hasTrueValues(tile, rightTile, typicalCell) && 'its heatmap is not the right product',
    whole &&
      Math.abs(checksum - sum([...tile.value])) > summing &&
      'its checksum is not the sum of its heatmap',
    !estimated && !showsStated && 'its error is not that of its heatmap',
  ];
}
