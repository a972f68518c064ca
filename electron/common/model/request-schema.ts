/** The forms of a request and of its options, as they cross a process border or lie in a file. */
import { z } from 'zod';
import { HAZARD_CODES } from './hazards';
import { ownKernelSchema } from './source/own-kernel';
import { problemDataSchema } from './problems/definition';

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
  /** Absent for a problem that comes with Warpscope. */
  problem: problemDataSchema.optional(),
});
export type Request = z.infer<typeof requestSchema>;

/** How a request is carried out here. It is no part of a preset, which travels between machines. */
export const runOptionsSchema = z.object({
  device: z.string().regex(/^(auto|cpu|gpu(:\d{1,3})?)$/),
  /** The longest that one pass of a CPU baseline may take. The time for sampling follows from it. */
  budgetSeconds: z.number().positive().max(86_400),
  /** Only the answers are wanted. */
  untimed: z.boolean().optional(),
  /** An untimed run draws its heatmap all the same. */
  pictured: z.boolean().optional(),
  /**
   * A mark depends on it. So a replay's limits are counts and not times, and nothing is spent on
   * pictures, or on NVRTC without a GPU.
   */
  grading: z.boolean().optional(),
  /** A tally's curve has a point after each of these many units of work. */
  curveAt: z.array(z.int().positive()).max(4096).optional(),
  /** The user has asked for the request's own kernel and problem. Without this it is not even compiled. */
  trustKernel: z.boolean().optional(),
  /** These stay among a run's findings, but do not keep it from being timed. */
  allow: z.array(z.enum(HAZARD_CODES)).max(64).optional(),
});
export type RunOptions = z.infer<typeof runOptionsSchema>;

export const DEFAULT_OPTIONS: RunOptions = { device: 'auto', budgetSeconds: 10 };

export const jobSchema = z.object({ request: requestSchema, options: runOptionsSchema });
export type Job = z.infer<typeof jobSchema>;
