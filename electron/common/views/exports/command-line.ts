import { sameJson } from '../../base/collections';
import { experimentNamed } from '../../model/problems/catalogue';
import { SOURCE_NAME } from '../../compiling/compiler-input';
import type { Params } from '../../base/params/param';
import { DEFAULT_OPTIONS, type Request, type RunOptions } from '../../model/request-schema';
import { joinValues, sweepParam } from '../../model/sweep';

export const paramFlags = (experiment: string, params: Params): string[] =>
  Object.entries(params).map(
    ([name, value]) => `--${name} ${sweepParam(experimentNamed(experiment), name).write(value)}`,
  );

/**
 * The command that repeats a request. Validated values need no quoting in any shell. Whoever shows it
 * must also give the user `kernelFile`, if the request has a kernel.
 */
export function commandLine(
  { experiment: name, params, variants, sweep = [], kernel }: Request,
  options = DEFAULT_OPTIONS,
  kernelFile = SOURCE_NAME,
): string {
  const experiment = experimentNamed(name);
  const changed = (key: keyof RunOptions) => options[key] !== DEFAULT_OPTIONS[key];
  const unusual = Object.entries(params).filter(
    ([key, value]) => !sameJson(value, experiment.params[key]?.default),
  );
  const flags = [
    ...paramFlags(name, Object.fromEntries(unusual)),
    variants && `--variant ${variants.join(',')}`,
    ...sweep.map(
      (axis) =>
        `--sweep ${axis.name}=${joinValues(sweepParam(experiment, axis.name), axis.values)}`,
    ),
    kernel && `--kernel ${kernelFile}`,
    kernel?.sharedBytes && `--shared ${kernel.sharedBytes}`,
    changed('device') && `--device ${options.device}`,
    changed('budgetSeconds') && `--budget ${options.budgetSeconds}`,
  ];
  return ['warpscope run', name, ...flags].filter(Boolean).join(' ');
}
