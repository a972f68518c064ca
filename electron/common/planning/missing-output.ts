import type { Params } from '../base/params/param';
import { describeSize } from '../model/describe';
import { dataParamsOf, expectedOutputAt } from '../model/problems/expected-outputs';
import type { Problem } from '../model/problems/problem';
import { readParams } from '../model/problems/read-params';
import type { Finding } from '../model/run';

/** A problem that was packed without its reference can be run only where it has an output. */
export function missingOutput(problem: Problem, params: Params): Finding | undefined {
  const [first] = problem.data.expected ?? [];
  if (!first || expectedOutputAt(problem, params)) return undefined;
  const stored = dataParamsOf(problem, readParams(problem, first.params));
  return {
    code: 'no-expected-output',
    severity: 'error',
    message:
      'This problem came with the right outputs for its test cases only, so nothing can be checked at these sizes, values and seed.',
    fix: { label: `Use ${describeSize(problem, stored) || 'its first case'}`, params: stored },
  };
}
