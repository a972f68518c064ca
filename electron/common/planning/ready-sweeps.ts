/** The sweeps that the window offers ready-made. None leaves out a kernel that the launch applies to. */
import { range, unique } from '../base/collections';
import { problemOf } from '../model/problems/catalogue';
import { constantsIn } from '../model/source/own-kernel';
import type { Params, ParamValue } from '../base/params/param';
import type { Request } from '../model/request-schema';
import { BOTH_MEMORIES, sweepParam, type Axis } from '../model/sweep';
import { launchMistake } from './launch-mistake';
import { keyOf } from '../model/problems/formulas';

/** A sound launch is made to fit every size. A mistaken one stays, so that the sweep shows it. */
export function overSizes(request: Request, hasGpu = false): Request {
  const { sizes, params, baseline, data } = problemOf(request);
  const refitted = params.grid && !launchMistake(request);
  const second = keyOf(data.sizes?.withEach ?? '');
  const choices = params[second]?.choices;
  const addsPinned =
    hasGpu &&
    !choices &&
    params.memory?.choices?.includes('pinned') &&
    request.params.memory === 'explicit';
  return {
    ...request,
    params: {
      ...request.params,
      ...(refitted && { grid: 'auto', ...(params.guard && { guard: true }) }),
    },
    variants: request.variants && unique([baseline, ...request.variants]),
    sweep: [
      { name: 'size', values: sizes },
      ...(choices ? [{ name: second, values: [...choices] }] : []),
      ...(addsPinned ? [BOTH_MEMORIES] : []),
    ],
  };
}

export function overBlocks(request: Request): Request {
  const { params } = request;
  const flat = problemOf(request).domain(params).kind === 'list';
  return {
    ...request,
    params: { ...params, grid: 'auto', ...(flat && { block: [256, 1] }) },
    variants: undefined,
    sweep: flat
      ? [{ name: 'blockX', values: [16, 32, 64, 128, 256, 512, 1024] }]
      : [
          { name: 'blockX', values: [1, 4, 16, 32, 64, 256, 1024] },
          { name: 'blockY', values: [1, 2, 4, 8, 16, 32] },
        ],
  };
}

export function overSeeds(request: Request): Request {
  const first = BigInt(String(request.params.seed));
  const values = range(8).map((step) => String(BigInt.asUintN(64, first + BigInt(step))));
  return { ...request, sweep: [{ name: 'seed', values }] };
}

/** `params` with what a sweep varied taken from one of its points, which may be a recording's. */
export function withSweptValues(params: Params, swept: Request, point: Params): Params {
  const { sizeParams } = problemOf(swept);
  const names = (swept.sweep ?? []).flatMap(({ name }) => {
    if (name === 'size') return sizeParams;
    if (!name.startsWith('block')) return name;
    // A grid that was typed for another block would no longer cover the data.
    return point.grid === 'auto' ? ['block', 'grid'] : 'block';
  });
  const taken = Object.entries(point).filter(([name]) => names.includes(name));
  return { ...params, ...Object.fromEntries(taken) };
}

/** The values that a new axis starts with. */
export function suggestedAxis(request: Request, name: string): Axis {
  const { params, kernel } = request;
  const problem = problemOf(request);
  const constant = constantsIn(kernel)[name];
  if (constant !== undefined)
    return {
      name,
      values: unique([0.25, 0.5, 1, 2].map((factor) => Math.ceil(constant * factor))),
    };
  const known: Record<string, ParamValue[]> = {
    blockX: [8, 16, 32, 64, 128, 256],
    blockY: [1, 2, 4, 8],
    block: [
      [64, 1],
      [256, 1],
      [16, 16],
      [32, 32],
    ],
    seed: ['1', '2', '3', '4'],
  };
  const param = sweepParam(problem, name);
  const sizes =
    name === 'size' || problem.sizeParams.includes(name) ? problem.sizes.slice(0, 6) : undefined;
  return {
    name,
    values: known[name] ?? sizes ?? [...(param.choices ?? [params[name] ?? param.default])],
  };
}
