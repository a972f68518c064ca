/** A problem's cases at one seed, and the job that tries a solution on one of them. */
import { sum } from '../base/collections';
import type { Pair, Params } from '../base/params/param';
import { describeValue } from '../model/describe';
import { problemOf, type OnProblem } from '../model/problems/catalogue';
import type { TestCase } from '../model/problems/definition';
import { readParams } from '../model/problems/read-params';
import type { Job, Request, RunOptions } from '../model/request-schema';
import { CUSTOM, type OwnKernel } from '../model/source/own-kernel';

export interface Solution {
  kernel: OwnKernel;
  /** For the cases that name none. What the source says still goes first. */
  block?: Pair;
}

export const solutionOf = ({ kernel, params }: Request): Solution | undefined =>
  kernel && { kernel, block: params.block as Pair };

export interface Case extends Pick<TestCase, 'speed'> {
  name: string;
  params: Params;
  setsBlock: boolean;
  points: number;
  hidden: boolean;
  forbid: string[];
}

export interface Assignment {
  /** Its problem has no cases, so that no hidden one travels with a job. */
  on: OnProblem;
  title: string;
  /** Absent where none can be drawn: the problem has no random inputs, or only stored outputs. */
  seed?: string;
  cases: Case[];
  maxScore: number;
}

export const freshSeed = (): string => String(Math.floor(Math.random() * 2 ** 32));

/** Tenths of a point must not add up to 0.30000000000000004. */
export const totalOf = (points: number[]): number => Number(sum(points).toPrecision(12));

function nameOf(given: Record<string, unknown>, params: Params): string {
  const isGiven = (name: string) => Object.keys(given).some((key) => key.toLowerCase() === name);
  const parts = Object.entries(params)
    .filter(([name]) => isGiven(name.toLowerCase()))
    .map(([name, value]) => `${name} = ${describeValue(name, value)}`);
  const size = Object.hasOwn(params, 'size') ? undefined : given.size;
  if (typeof size === 'number' || typeof size === 'string') parts.unshift(`size = ${size}`);
  return parts.join(', ') || 'The default parameters';
}

/** A case that names its own seed keeps it. A problem without cases has one, at its defaults. */
export function assignmentOf(on: OnProblem, drawn: string): Assignment {
  const problem = problemOf(on);
  const seed = problem.params.seed && !problem.data.expected ? drawn : undefined;
  const declared: TestCase[] = problem.cases.length > 0 ? problem.cases : [{}];
  const cases = declared.map(({ name, params: given = {}, speed, ...rest }): Case => {
    const names = Object.keys(given).map((key) => key.toLowerCase());
    const params = readParams(problem, given);
    return {
      name: name ?? nameOf(given, params),
      params: seed === undefined || names.includes('seed') ? params : { ...params, seed },
      setsBlock: names.includes('block'),
      points: rest.points ?? 1,
      hidden: rest.hidden ?? false,
      forbid: rest.forbid ?? [],
      speed,
    };
  });
  return {
    on: {
      experiment: on.experiment,
      ...(on.problem && { problem: { ...on.problem, cases: undefined } }),
    },
    title: problem.title,
    seed,
    cases,
    maxScore: totalOf(cases.map(({ points }) => points)),
  };
}

export const paramsFor = ({ params, setsBlock }: Case, { block }: Solution): Params =>
  block && !setsBlock ? { ...params, block } : params;

export interface Conditions extends Pick<RunOptions, 'device' | 'budgetSeconds'> {
  hasGpu: boolean;
}

/** Only a case that asks for speed is timed, and only on a GPU. */
export function jobFor(
  { on }: Assignment,
  testCase: Case,
  solution: Solution,
  { device, budgetSeconds, hasGpu }: Conditions,
): Job {
  const rival = hasGpu ? testCase.speed?.variant : undefined;
  return {
    request: {
      ...on,
      params: paramsFor(testCase, solution),
      variants: rival ? [CUSTOM, rival] : [CUSTOM],
      kernel: solution.kernel,
    },
    options: { device, budgetSeconds, untimed: !rival, trustKernel: true, grading: true },
  };
}
