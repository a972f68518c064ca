/** What the user asks for. The CLI, the window and preset files all come through readRequest. */
import { z } from 'zod';
import { unique } from './collections';
import { InputError, quoted, within } from './errors';
import { experimentNamed } from './experiments';
import type { Experiment } from './experiments/experiment';
import { ownKernelSchema, readOwnKernel } from './kernels/source';
import { HAZARD_CODES } from './model/hazards';
import { readFields, readList } from './params/fields';
import type { Params } from './params/param';
import { readSweep, sweepParam } from './sweep';

const paramValueSchema = z.union([
  z.number(),
  z.string(),
  z.boolean(),
  z.tuple([z.number(), z.number()]),
]);
export const paramsSchema = z.record(z.string(), paramValueSchema);

export const requestSchema = z.object({
  experiment: z.string(),
  params: paramsSchema,
  variants: z.array(z.string()).optional(),
  sweep: z.array(z.object({ name: z.string(), values: z.array(paramValueSchema) })).optional(),
  kernel: ownKernelSchema.optional(),
});
export type Request = z.infer<typeof requestSchema>;

/** Every parameter, in the experiment's own order. A dimension given by name overrides `size`. */
export function readParams(experiment: Experiment, input: unknown): Params {
  const given = readFields(
    input,
    [...Object.keys(experiment.params), 'size'],
    `a parameter of ${experiment.name}`,
  );
  const size =
    given.size === undefined
      ? undefined
      : within('size', () => sweepParam(experiment, 'size').read(given.size));
  return Object.fromEntries(
    Object.entries(experiment.params).map(([name, param]) => {
      if (name in given) return [name, within(name, () => param.read(given[name]))];
      return [
        name,
        size !== undefined && experiment.sizeParams.includes(name) ? size : param.default,
      ];
    }),
  );
}

/** Only the engine knows which variants exist, so this checks no more than the form of a name. */
function readVariant(input: unknown): string {
  const name = typeof input === 'string' ? input.trim().toLowerCase() : '';
  if (/^[a-z\d-]{1,40}$/.test(name)) return name;
  throw new InputError(`${quoted(input)} is not the name of a variant.`);
}

export function readRequest(input: unknown): Request {
  const given = readFields(
    input,
    ['experiment', 'params', 'variants', 'sweep', 'kernel'],
    'part of a request',
  );
  const experiment = within('experiment', () => experimentNamed(given.experiment));
  const request: Request = {
    experiment: experiment.name,
    params: within('params', () => readParams(experiment, given.params ?? {})),
  };
  if (given.variants !== undefined) {
    request.variants = unique(within('variants', () => readList(given.variants, readVariant)));
  }
  const kernel =
    given.kernel === undefined ? undefined : within('kernel', () => readOwnKernel(given.kernel));
  if (kernel && !experiment.params.block)
    throw new InputError(`${experiment.title} runs no kernel.`, ['kernel']);
  const sweep = within('sweep', () => readSweep(experiment, given.sweep ?? [], kernel));
  return { ...request, ...(sweep.length > 0 && { sweep }), ...(kernel && { kernel }) };
}

export const defaultRequest = (experiment: string): Request => readRequest({ experiment });

/** How a request is carried out here. It is no part of a preset, which travels between machines. */
export const runOptionsSchema = z.object({
  device: z.string().regex(/^(auto|cpu|gpu(:\d{1,3})?)$/),
  /** The longest that one pass of a CPU baseline may take. The time for sampling follows from it. */
  budgetSeconds: z.number().positive().max(86_400),
  /** Only the answers are wanted. */
  untimed: z.boolean().optional(),
  /** An untimed run draws its heatmap all the same. */
  pictured: z.boolean().optional(),
  /** Pi's curve has a point after each of these many units of work. */
  curveAt: z.array(z.int().positive()).max(4096).optional(),
  /** The user has asked for the request's own kernel. Without this it is not even compiled. */
  trustKernel: z.boolean().optional(),
  /** These stay among a run's findings, but do not keep it from being timed. */
  allow: z.array(z.enum(HAZARD_CODES)).max(64).optional(),
});
export type RunOptions = z.infer<typeof runOptionsSchema>;

export const DEFAULT_OPTIONS: RunOptions = { device: 'auto', budgetSeconds: 10 };
