/** The sweeps that the window offers ready-made. */
import { range, sameJson, unique } from '../collections';
import { experimentNamed } from '../experiments';
import { constantsIn } from '../kernels/source';
import type { Variant } from '../machine';
import type { ParamValue } from '../params/param';
import type { Request } from '../request';
import { sweepParam, type Axis } from '../sweep';
import { variantsFor } from './plan';

export function overSizes(request: Request, all: Variant[], hasGpu: boolean): Request {
  const { sizes, params, baseline } = experimentNamed(request.experiment);
  const usual = variantsFor({ ...request, variants: undefined, sweep: undefined }, all, false).map(
    ({ name }) => name,
  );
  const chosen = [baseline, ...(request.variants ?? usual)];
  // A speedup needs its baselines, and has no use for a replay, which is not timed.
  const names = all
    .filter(({ experiment }) => experiment === request.experiment)
    .filter(({ name, kind }) => kind === 'cpu' || (hasGpu && chosen.includes(name)))
    .map(({ name }) => name);
  const directions = params.direction?.choices;
  return {
    ...request,
    params: { ...request.params, ...(params.grid && { grid: 'auto', guard: true }) },
    variants: sameJson(names, usual) ? undefined : names,
    sweep: [
      { name: 'size', values: sizes },
      ...(directions ? [{ name: 'direction', values: [...directions] }] : []),
    ],
  };
}

export function overBlocks(request: Request): Request {
  const { experiment, params } = request;
  const flat = experimentNamed(experiment).domain(params).kind === 'list';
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

export function overSeeds(request: Request, hasGpu: boolean): Request {
  const first = BigInt(String(request.params.seed));
  const values = range(8).map((step) => String(BigInt.asUintN(64, first + BigInt(step))));
  return {
    ...request,
    variants: [hasGpu ? 'tuned' : 'cpu-tuned'],
    sweep: [{ name: 'seed', values }],
  };
}

/** The values that a new axis starts with. */
export function suggestedAxis({ experiment: own, params, kernel }: Request, name: string): Axis {
  const experiment = experimentNamed(own);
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
  const param = sweepParam(experiment, name);
  const sizes =
    name === 'size' || experiment.sizeParams.includes(name)
      ? experiment.sizes.slice(0, 6)
      : undefined;
  return {
    name,
    values: known[name] ?? sizes ?? [...(param.choices ?? [params[name] ?? param.default])],
  };
}
