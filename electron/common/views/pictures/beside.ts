/** The input that a heatmap shows beside its output, where problem.json names one. */
import { sameJson } from '../../base/collections';
import { problemOf } from '../../model/problems/catalogue';
import type { ArrayLayout } from '../../model/problems/layout';
import { picturedArray, writtenShape } from '../../model/pictured-array';
import type { Run } from '../../model/run';
import { overviewOf, type Region, type Tile } from '../../model/tile';
import { inputTile } from './inputs';

export interface InputBeside {
  array: ArrayLayout;
  whole: Region;
  overview: Tile;
  /** How its cells answer to the output's: row for row, row for column, or not at all. */
  match?: 'same' | 'turned';
}

export function inputBeside(run: Run): InputBeside | undefined {
  const [problem, output] = [problemOf(run), picturedArray(run)];
  const array = problem.layout(run.params).arrays.find(({ name }) => name === problem.data.beside);
  if (!array || !output) return undefined;
  const [from, to] = [writtenShape(problem, array.name), writtenShape(problem, output.name)];
  const { rows, cols } = array;
  return {
    array,
    whole: { row: 0, col: 0, rows, cols },
    overview: inputTile(array, overviewOf(rows, cols)),
    match: sameJson(from, to) ? 'same' : sameJson(from, [...to].reverse()) ? 'turned' : undefined,
  };
}

/** The part of the input that answers to a part of the output. */
export function regionBeside({ whole, match }: InputBeside, part: Region): Region {
  if (match === 'turned') return { row: part.col, col: part.row, rows: part.cols, cols: part.rows };
  return match ? part : whole;
}
