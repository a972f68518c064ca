import { sameJson } from '../base/collections';
import { problemOf } from './problems/catalogue';
import { resultsIn, type ArrayLayout } from './problems/layout';
import type { Problem } from './problems/problem';
import { matrixResult, type Run } from './run';

/** The array that a run's heatmap shows. A tally has none. */
export function picturedArray(run: Run, name = matrixResult(run)?.array): ArrayLayout | undefined {
  const problem = problemOf(run);
  if (problem.result === 'tally') return undefined;
  const results = resultsIn(problem.layout(run.params));
  return results.find((each) => each.name === name) ?? results[0];
}

/** As problem.json writes it. So a square matrix and its transpose still differ. */
export const writtenShape = ({ data }: Problem, array: string): (string | number)[] =>
  data.arguments.flatMap((each) =>
    typeof each !== 'string' && each.name === array ? each.shape : [],
  );

/** Whether a kernel with one item a thread writes the pictured cell at its own place in the grid. */
export function gridLiesOverOutput(run: Run): boolean {
  const [problem, array] = [problemOf(run), picturedArray(run)];
  return (
    array !== undefined &&
    array.role !== 'sum' &&
    sameJson(writtenShape(problem, array.name), problem.data.domain)
  );
}
