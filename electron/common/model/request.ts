/** What the user asks for. The CLI, the window and preset files all come through readRequest. */
import { unique } from '../base/collections';
import { InputError, quoted, within } from '../base/errors';
import { builtInProblem, problemOf } from './problems/catalogue';
import { readOwnKernel } from './source/own-kernel';
import type { Request } from './request-schema';
import { readFields, readList } from '../base/params/fields';
import { pointsOf, readSweep } from './sweep';
import { checkShapes, readParams } from './problems/read-params';
import { readProblemData, withoutHiddenCases } from './problems/read-problem';
import type { ProblemData } from './problems/definition';

/** Only the engine knows which variants exist, so this checks no more than the form of a name. */
function readVariant(input: unknown): string {
  const name = typeof input === 'string' ? input.trim().toLowerCase() : '';
  if (/^[a-z\d_-]{1,40}$/.test(name)) return name;
  throw new InputError(`${quoted(input)} is not the name of a variant.`);
}

function withoutLessons(data: ProblemData): ProblemData {
  const rest = { ...data };
  delete rest.lessons;
  return rest;
}

export function readRequest(input: unknown): Request {
  const given = readFields(
    input,
    ['experiment', 'params', 'variants', 'sweep', 'kernel', 'problem'],
    'part of a request',
  );
  // Every snapshot and preset has a request, and so none can give a hidden case or a lesson away.
  const problem =
    given.problem === undefined
      ? undefined
      : within('problem', () => withoutLessons(withoutHiddenCases(readProblemData(given.problem))));
  if (problem && (given.experiment ?? problem.name) !== problem.name)
    throw new InputError(`The problem that it carries is called ${problem.name}.`, ['experiment']);
  const experiment = problem
    ? problemOf({ experiment: problem.name, problem })
    : within('experiment', () => builtInProblem(given.experiment));
  const request: Request = {
    experiment: experiment.name,
    params: within('params', () => readParams(experiment, given.params ?? {})),
  };
  if (given.variants !== undefined) {
    request.variants = unique(within('variants', () => readList(given.variants, readVariant)));
  }
  const kernel =
    given.kernel === undefined ? undefined : within('kernel', () => readOwnKernel(given.kernel));
  if (kernel && !experiment.kernel)
    throw new InputError(`${experiment.title} runs no kernel.`, ['kernel']);
  const sweep = within('sweep', () => readSweep(experiment, given.sweep ?? [], kernel));
  const whole = {
    ...request,
    ...(sweep.length > 0 && { sweep }),
    ...(kernel && { kernel }),
    ...(problem && { problem }),
  };
  for (const { params } of pointsOf(whole)) within('sweep', () => checkShapes(experiment, params));
  return whole;
}

export const defaultRequest = (experiment: string, problem?: ProblemData): Request =>
  readRequest({ experiment, problem });
