import { unique } from '../../base/collections';
import { within } from '../../base/errors';
import { readFields } from '../../base/params/fields';
import type { Param, Params } from '../../base/params/param';
import type { Problem } from './problem';

/** Every parameter, in the problem's own order. A dimension given by name overrides `size`. */
export function readParams(problem: Problem, input: unknown): Params {
  const names = unique([...Object.keys(problem.params), ...(sizeParamOf(problem) ? ['size'] : [])]);
  const given = readFields(input, names, `a parameter of ${problem.name}`);
  const params = Object.fromEntries(
    Object.entries(problem.params).map(([name, param]) => {
      const key = [name, ...(problem.sizeParams.includes(name) ? ['size'] : [])].find((each) =>
        Object.hasOwn(given, each),
      );
      return [name, key ? within(key, () => param.read(given[key])) : param.default];
    }),
  );
  checkShapes(problem, params);
  return params;
}

/** Throws if these parameters leave an array or the domain without a sound shape. */
export function checkShapes(problem: Problem, params: Params): void {
  problem.layout(params);
  problem.domain(params);
}

/** All dimensions at once. It has the limits of the last, which are the tightest in ours. */
export function sizeParamOf({ params, sizeParams }: Problem): Param | undefined {
  const dimension = params[sizeParams.at(-1) ?? ''];
  return dimension && { ...dimension, label: 'Size', help: 'All dimensions at once' };
}
