import { InputError, within } from '../base/errors';
import { problemOf } from './problems/catalogue';
import type { Problem } from './problems/problem';
import { count } from '../base/format';
import {
  constantParam,
  constantsIn,
  isConstant,
  type OwnKernel,
  splitParams,
  withConstants,
} from './source/own-kernel';
import { readFields, readList } from '../base/params/fields';
import {
  integer,
  LONGEST_SIDE,
  readName,
  type Pair,
  type Param,
  type Params,
  type ParamValue,
} from '../base/params/param';
import type { Request } from './request-schema';
import { sizeParamOf } from './problems/read-params';

export const MOST_SWEEP_POINTS = 1024;

export interface Axis {
  name: string;
  values: ParamValue[];
}

/** The textbook's way of copying beside the best way. */
export const BOTH_MEMORIES: Axis = { name: 'memory', values: ['explicit', 'pinned'] };

const blockSide = (axis: string): Param =>
  integer(
    { label: `Block ${axis}`, help: `Threads along ${axis}`, scope: 'launch', unit: 'threads' },
    1,
    1,
    LONGEST_SIDE,
  );

/** What can be swept: each parameter, all dimensions at once, the block's sides, and a kernel's constants. */
export function sweepParams(problem: Problem, kernel?: OwnKernel): Record<string, Param> {
  const size = sizeParamOf(problem);
  return {
    ...(size && { size }),
    ...(problem.params.block && { blockX: blockSide('x'), blockY: blockSide('y') }),
    ...problem.params,
    ...Object.fromEntries(
      Object.keys(constantsIn(kernel)).map((name) => [name, constantParam(name)]),
    ),
  };
}

export const sweepParam = (problem: Problem, name: string): Param =>
  isConstant(name) ? constantParam(name) : (sweepParams(problem)[name] as Param);

function partsSetBy(problem: Problem, name: string): string[] {
  if (name === 'size') return problem.sizeParams;
  return name === 'block' ? ['blockX', 'blockY'] : [name];
}

/** Whether a sweep replaces the value of this parameter altogether. */
export function isSwept(request: Request, name: string): boolean {
  const { sweep = [] } = request;
  const partsOf = (each: string) => partsSetBy(problemOf(request), each);
  const swept = sweep.flatMap((axis) => partsOf(axis.name));
  return partsOf(name).every((part) => swept.includes(part));
}

export function readSweep(problem: Problem, input: unknown, kernel?: OwnKernel): Axis[] {
  if (Array.isArray(input) && input.length === 0) return [];
  const taken = new Set<string>();
  const axes = readList(input, (item): Axis => {
    const given = readFields(item, ['name', 'values'], 'part of a sweep');
    const name = within('name', () =>
      readName(
        given.name,
        Object.keys(sweepParams(problem, kernel)),
        `something that ${problem.name} can sweep`,
      ),
    );
    for (const part of partsSetBy(problem, name)) {
      if (taken.has(part)) throw new InputError(`${part} is swept twice.`, ['name']);
      taken.add(part);
    }
    const param = sweepParam(problem, name);
    return {
      name,
      values: within('values', () => readList(given.values, (value) => param.read(value))),
    };
  });
  const points = axes.reduce((product, { values }) => product * values.length, 1);
  if (points > MOST_SWEEP_POINTS) {
    throw new InputError(
      `The sweep has ${count(points)} points, and the limit is ${count(MOST_SWEEP_POINTS)} points.`,
    );
  }
  return axes;
}

/** The reverse of `splitValues`. A range is written lo:hi, to keep its comma out of the list. */
export const joinValues = (param: Param, values: ParamValue[], gap = ''): string =>
  values.map((value) => param.write(value).replace(',', ':')).join(`,${gap}`);

function withValue(problem: Problem, params: Params, name: string, value: ParamValue): Params {
  if (name === 'blockX' || name === 'blockY') {
    const [x, y] = params.block as Pair;
    return { ...params, block: name === 'blockX' ? [Number(value), y] : [x, Number(value)] };
  }
  const names = name === 'size' ? problem.sizeParams : [name];
  return { ...params, ...Object.fromEntries(names.map((each) => [each, value])) };
}

export interface Point {
  /** Its place along each axis. */
  at: number[];
  params: Params;
}

/** In the order requested: the last axis changes fastest. Without a sweep there is one point. */
export function pointsOf(request: Request): Point[] {
  const problem = problemOf(request);
  return (request.sweep ?? []).reduce<Point[]>(
    (points, { name, values }) =>
      points.flatMap(({ at, params }) =>
        values.map((value, index) => ({
          at: [...at, index],
          params: withValue(problem, params, name, value),
        })),
      ),
    [{ at: [], params: request.params }],
  );
}

export function sweptScopes(request: Request): Param['scope'][] {
  const problem = problemOf(request);
  return (request.sweep ?? []).map(({ name }) => sweepParam(problem, name).scope);
}

/** Whether its points differ only in their copies, which leave a kernel's own time as it is. */
export const comparesCopies = ({ sweep = [] }: Request): boolean =>
  sweep.length === 1 &&
  sweep.every(
    ({ name, values }) =>
      name === 'memory' && values.every((value) => BOTH_MEMORIES.values.includes(value)),
  );

/** Whether every point does the same work, so that the quickest of them is a winner. */
export const isContest = (request: Request): boolean =>
  request.sweep !== undefined && !sweptScopes(request).includes('data') && !comparesCopies(request);

/** One point of a sweep as a request of its own, with any constants written into its kernel. */
export function requestAt(request: Request, point: Params): Request {
  const [params, constants] = splitParams(point);
  const { kernel } = request;
  return {
    ...request,
    params,
    sweep: undefined,
    kernel: kernel && { ...kernel, source: withConstants(kernel.source, constants) },
  };
}
