/** Checks a problem that did not come with Warpscope, from its folder or from inside a file. */
import { InputError, quoted, within } from '../../base/errors';
import { readBySchema } from '../../base/schema';
import { CUSTOM } from '../source/own-kernel';
import { problemOf } from './catalogue';
import { arraySchema, problemDataSchema, type ProblemData } from './definition';
import { checkForbidden, checkTaught } from './forbidden';
import { at } from './formulas';
import { REFERENCE } from './from-definition';
import { readParams } from './read-params';
import { checkExpectedOutputs } from './expected-outputs';
import { readName } from '../../base/params/param';
import type { Lesson } from './lesson';
import type { Problem } from './problem';

/** The schema could only say that an argument is neither a name nor an array, and not why. */
function checkArrays(json: unknown): void {
  const given = (json as { arguments?: unknown } | null)?.arguments;
  if (!Array.isArray(given)) return;
  given.forEach((argument: unknown, index) => {
    if (typeof argument !== 'string')
      at(['arguments', index], () => readBySchema(arraySchema, argument));
  });
}

function checkKernels({ kernel, kernels = [], cases = [], files = {} }: ProblemData): void {
  if (!kernel)
    throw new InputError('It needs "kernel": the name of the __global__ function that solves it.');
  const taken = [CUSTOM, REFERENCE];
  kernels.forEach(({ name }, index) => {
    const path = ['kernels', index, 'name'];
    if (taken.includes(name)) throw new InputError(`The name ${quoted(name)} is taken.`, path);
    if (!Object.hasOwn(files, `kernels/${name}.cu`))
      throw new InputError(`There is no file kernels/${name}.cu.`, path);
    taken.push(name);
  });
  cases.forEach(({ speed }, index) => {
    const rivals = taken.filter((name) => name !== CUSTOM);
    if (speed)
      at(['cases', index, 'speed', 'variant'], () =>
        readName(speed.variant, rivals, 'a kernel of this problem'),
      );
  });
}

function checkBeside({ beside, arguments: all }: ProblemData): void {
  const isNamed = all.some(
    (each) => typeof each !== 'string' && each.role.startsWith('in') && each.name === beside,
  );
  if (beside !== undefined && !isNamed)
    throw new InputError(`${quoted(beside)} is no array with the role in or inout.`, ['beside']);
}

export function validateLesson(problem: Problem, { cases, prints, forbid = [] }: Lesson): void {
  if (cases && prints)
    throw new InputError('A lesson on a whole program, with "prints", has no cases.', ['cases']);
  cases?.forEach(({ params }, index) =>
    at(['cases', index], () => within('params', () => readParams(problem, params))),
  );
  forbid.forEach((code, index) => at(['forbid', index], () => checkForbidden(code)));
}

function checkSizes({ sizes, params }: ProblemData): void {
  const withEach = sizes?.withEach;
  const given = params[withEach ?? ''];
  if (withEach !== undefined && !(given && 'choices' in given))
    throw new InputError(`${quoted(withEach)} is no parameter with choices.`, [
      'sizes',
      'withEach',
    ]);
}

export function readProblemData(json: unknown): ProblemData {
  checkArrays(json);
  const data = readBySchema(problemDataSchema, json);
  checkKernels(data);
  checkBeside(data);
  checkSizes(data);
  if (data.result === 'tally')
    throw new InputError('Only native code can check a tally. Use an array with the role sum.', [
      'result',
    ]);
  const problem = problemOf({ experiment: data.name, problem: data });
  problem.cases.forEach(({ params = {} }, index) =>
    at(['cases', index], () => within('params', () => readParams(problem, params))),
  );
  problem.cases.forEach(({ forbid = [] }, index) =>
    forbid.forEach((code, place) =>
      at(['cases', index, 'forbid', place], () => checkForbidden(code)),
    ),
  );
  data.kernels?.forEach(({ teaches = [] }, index) =>
    teaches.forEach((code, place) =>
      at(['kernels', index, 'teaches', place], () => checkTaught(code)),
    ),
  );
  checkExpectedOutputs(problem);
  data.lessons?.forEach((lesson, index) =>
    at(['lessons', index], () => validateLesson(problem, lesson)),
  );
  return data;
}

/** What may be shown to whoever gets a snapshot or a preset. */
export const withoutHiddenCases = (data: ProblemData): ProblemData => ({
  ...data,
  cases: data.cases?.filter(({ hidden }) => !hidden),
});
