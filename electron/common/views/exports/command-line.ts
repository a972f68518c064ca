import { sameJson } from '../../base/collections';
import { problemOf, type OnProblem } from '../../model/problems/catalogue';
import { SOURCE_NAME } from '../../compiling/compiler-input';
import type { Params } from '../../base/params/param';
import { DEFAULT_OPTIONS, type Request, type RunOptions } from '../../model/request-schema';
import { joinValues, sweepParam } from '../../model/sweep';

/** The parameters of Warpscope's own problems have flags. Any other is given with `--set`. */
export const paramFlags = (on: OnProblem, params: Params): string[] =>
  Object.entries(params).map(([name, value]) => {
    const text = sweepParam(problemOf(on), name).write(value);
    const isStandard = ['size', 'seed', 'range', 'block', 'grid'].includes(name);
    return on.problem && !isStandard ? `--set ${name}=${text}` : `--${name} ${text}`;
  });

/**
 * The command that repeats a request. Validated values need no quoting in any shell. Whoever shows it
 * must also give the user `kernelFile`, if the request has a kernel.
 */
export function commandLine(
  request: Request,
  options = DEFAULT_OPTIONS,
  kernelFile = SOURCE_NAME,
): string {
  const { params, variants, sweep = [], kernel } = request;
  const problem = problemOf(request);
  const changed = (key: keyof RunOptions) => options[key] !== DEFAULT_OPTIONS[key];
  const unusual = Object.entries(params).filter(
    ([key, value]) => !sameJson(value, problem.params[key]?.default),
  );
  const flags = [
    ...paramFlags(request, Object.fromEntries(unusual)),
    variants && `--variant ${variants.join(',')}`,
    ...sweep.map(
      (axis) => `--sweep ${axis.name}=${joinValues(sweepParam(problem, axis.name), axis.values)}`,
    ),
    kernel && `--kernel ${kernelFile}`,
    kernel?.sharedBytes && `--shared ${kernel.sharedBytes}`,
    changed('device') && `--device ${options.device}`,
    changed('budgetSeconds') && `--budget ${options.budgetSeconds}`,
  ];
  return ['warpscope run', request.problem ? `./${problem.name}` : problem.name, ...flags]
    .filter(Boolean)
    .join(' ');
}
