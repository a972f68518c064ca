import { problemOf } from './problems/catalogue';
import { resultsIn, type ArrayLayout } from './problems/layout';
import { matrixResult, type Run } from './run';

/** The array that a run's heatmap shows. A tally has none. */
export function picturedArray(run: Run, name = matrixResult(run)?.array): ArrayLayout | undefined {
  const problem = problemOf(run);
  if (problem.result === 'tally') return undefined;
  const results = resultsIn(problem.layout(run.params));
  return results.find((each) => each.name === name) ?? results[0];
}
