/** Whether the parts of a run's answer agree with each other, and with its status. */
import { sameJson } from '../base/collections';
import { problemOf } from '../model/problems/catalogue';
import { itemsIn } from '../model/problems/problem';
import { standardError } from '../model/tally';
import { CellState, unpackTile } from '../model/tile';
import {
  matrixResult,
  tallyResult,
  type MatrixResult,
  type Run,
  type TallyResult,
} from '../model/run';
import { near, type Objection } from './objection';
import { picturedArray } from '../model/pictured-array';

/** A sound generator strays further once in 500 million runs, given enough darts. */
const MOST_DEVIATIONS = 6;
const ENOUGH_DARTS = 1000;
const CELL_BYTES = 4;

function matrixObjections(run: Run, result: MatrixResult, cols: number): Objection[] {
  return [
    result.unwritten + (result.wrong ?? 0) > 0 && 'it is marked ok, but has bad cells',
    run.picture &&
      unpackTile(run.picture).state.some((state) => state !== CellState.right) &&
      'it is marked ok, but its heatmap shows bad cells',
    run.rowTable?.some((offset, row) => offset !== row * cols * CELL_BYTES) &&
      'its table of rows does not point at the rows',
    run.curve && 'it has a curve, which only pi gives',
  ];
}

function isCount(curve: NonNullable<Run['curve']>): boolean {
  return curve.every(([drawn, hits], index) => {
    const [drawnBefore, hitsBefore] = curve[index - 1] ?? [0, 0];
    const [darts, more] = [drawn - drawnBefore, hits - hitsBefore];
    return [drawn, hits].every(Number.isSafeInteger) && darts > 0 && more >= 0 && more <= darts;
  });
}

function tallyObjections(run: Run, result: TallyResult, samples: number): Objection[] {
  const { hits, drawn, estimate } = result;
  const { curve } = run;
  return [
    drawn !== samples && 'it is marked ok, but drew other samples than were asked for',
    !near(estimate, (4 * hits) / samples, 1e-15) && 'its estimate does not follow from its hits',
    !near(result.standardError, standardError(samples, hits / samples)) &&
      'its standard error does not follow from its hits',
    samples >= ENOUGH_DARTS &&
      Math.abs(estimate - Math.PI) > MOST_DEVIATIONS * standardError(samples) &&
      'its estimate is too far from π for chance',
    curve &&
      !(isCount(curve) && sameJson(curve.at(-1), [drawn, hits])) &&
      'its curve does not lead to its result',
    run.picture && 'it has a heatmap, which pi does not give',
  ];
}

export function resultObjections(run: Run): Objection[] {
  if (run.status !== 'ok' || !run.result) return [];
  const domain = problemOf(run).domain(run.params);
  const [matrix, tally] = [matrixResult(run), tallyResult(run)];
  const array = picturedArray(run);
  if (matrix && array) return matrixObjections(run, matrix, array.cols);
  if (tally && !array) return tallyObjections(run, tally, itemsIn(domain));
  return ["its result is another experiment's"];
}
