/** Warpscope's own problems, and the way from a request or a run to its problem. */
import folders from '#built-in-problems';
import { readName } from '../../base/params/param';
import type { ProblemData } from './definition';
import { problemFrom } from './from-definition';
import type { Problem } from './problem';

/** A request or a run. It has a `problem` unless that is one of Warpscope's own. */
export interface OnProblem {
  experiment: string;
  problem?: ProblemData;
}

export const builtInProblems: Problem[] = folders.map(problemFrom);

export const builtInNames = builtInProblems.map(({ name }) => name);

export function builtInProblem(input: unknown): Problem {
  const name = readName(input, builtInNames, 'an experiment');
  return builtInProblems[builtInNames.indexOf(name)] as Problem;
}

const made = new WeakMap<ProblemData, Problem>();

export function problemOf({ experiment, problem: data }: OnProblem): Problem {
  if (!data) return builtInProblem(experiment);
  const problem = made.get(data) ?? problemFrom(data);
  made.set(data, problem);
  return problem;
}

const bare = new WeakMap<ProblemData, ProblemData>();

/** The fields by which a run names its request's problem. It needs no files, cases or outputs. */
export function problemFieldsOf({ experiment, problem }: OnProblem): OnProblem {
  if (!problem) return { experiment };
  if (!bare.has(problem)) {
    const expected = problem.expected && [];
    bare.set(problem, { ...problem, files: undefined, cases: undefined, expected });
  }
  return { experiment, problem: bare.get(problem) };
}
