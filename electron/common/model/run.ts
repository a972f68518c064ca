/** One variant at one set of parameters, and all that was learnt from it. */
import { z } from 'zod';
import { isOwnRun } from './source/own-kernel';
import { involvedThreadSchema, lineCostSchema, warpSiteSchema } from './replay';
import { tileSchema } from './tile';
import { paramsSchema } from './request-schema';
import { problemDataSchema } from './problems/definition';
import type { FindingCode } from './finding-codes';

const pair = z.tuple([z.int().positive(), z.int().positive()]);
const amount = z.number().nonnegative();

export const launchSchema = z.object({ block: pair, grid: pair });
export type Launch = z.infer<typeof launchSchema>;

export const findingSchema = z.object({
  /** Warpscope makes only the listed codes, but reads any, since a file may be from a newer one. */
  code: z.string() as z.ZodType<FindingCode>,
  message: z.string(),
  severity: z.enum(['error', 'warning', 'note']).default('note'),
  /** The parameter at fault. */
  param: z.string().optional(),
  fix: z.object({ label: z.string(), params: paramsSchema }).optional(),
  /** The source lines involved, the offending one first. */
  lines: z.array(z.int().positive()).optional(),
  /** Which file they are in, where there are several. */
  file: z.string().optional(),
  threads: z.array(involvedThreadSchema).optional(),
});
export type Finding = z.infer<typeof findingSchema>;

const seriesSchema = z.object({ median: amount, samples: z.array(amount).min(1) });
export type Series = z.infer<typeof seriesSchema>;

const timingSchema = z.object({
  kernelMs: seriesSchema,
  endToEndMs: seriesSchema,
  stoppedBy: z.enum(['noise', 'budget']).optional(),
  /** It tied for first place in a sweep, and these are the fresh samples that followed. */
  confirmed: z.boolean().optional(),
  /** What a careless timer on the host read. */
  host: z
    .object({ unsynchronisedMs: amount, firstPassMs: amount, kernelLoadMs: amount })
    .optional(),
});
export type Timing = z.infer<typeof timingSchema>;
export type Clock = 'kernelMs' | 'endToEndMs';

const matrixResultSchema = z.object({
  unwritten: amount,
  checksum: z.number(),
  wrong: amount.optional(),
  relativeError: amount.optional(),
  /** Of several results, the one that the heatmap shows. */
  array: z.string().optional(),
  check: z.string().optional(),
});
export type MatrixResult = z.infer<typeof matrixResultSchema>;

const tallyResultSchema = z.object({
  hits: amount,
  drawn: amount,
  estimate: amount,
  standardError: amount,
  check: z.string().optional(),
});
export type TallyResult = z.infer<typeof tallyResultSchema>;

export const kernelSchema = z.object({
  registers: z.int(),
  sharedBytes: z.int(),
  localBytes: z.int(),
  maxThreadsPerBlock: z.int(),
});
export type Kernel = z.infer<typeof kernelSchema>;

/** The first blocks of the grid, in order, timed by the device-wide timer. */
const blockTraceSchema = z.object({
  startNs: z.array(amount),
  endNs: z.array(amount),
  sm: z.array(z.int().min(0).max(1023)),
  timerStepNs: amount,
  /** How far apart the SMs' own cycle counters were, among blocks that started together. */
  cycleSkew: amount,
});
export type BlockTrace = z.infer<typeof blockTraceSchema>;

const profileSchema = z.object({
  phases: z.array(z.object({ name: z.string(), ms: amount })),
  migration: z
    .object({
      bytesToDevice: amount,
      bytesToHost: amount,
      gpuFaultGroups: amount,
      cpuFaults: amount,
    })
    .optional(),
  pinningMs: amount.optional().describe('What allocating the pinned buffers took, once'),
  overlap: z
    .array(z.object({ name: z.string(), chunk: z.int().min(0), startMs: amount, endMs: amount }))
    .optional()
    .describe("Each chunk's phases in an overlapped pass, by the GPU's clock"),
});
export type Profile = z.infer<typeof profileSchema>;

/** All that is needed to do a run again. */
export const specSchema = z.object({
  experiment: z.string(),
  /** As in its request, from which a file's runs take it. */
  problem: problemDataSchema.optional(),
  variant: z.string(),
  params: paramsSchema,
  launch: launchSchema.optional(),
  ranOn: z.enum(['gpu', 'cpu', 'replay']),
});
export type Spec = z.infer<typeof specSchema>;

/** How a run has ended. Until then it is `pending`, which no file holds. */
export const endingSchema = z.enum([
  'ok',
  'wrong',
  'refused',
  'failed',
  'unavailable',
  'skipped',
  'cancelled',
]);

/** What held a user's host code: a process and a folder of its own, or also this sandbox. */
export const confinementSchema = z.enum(['process', 'bubblewrap']);

export const runSchema = specSchema.extend({
  /** Its place along each axis of the sweep. */
  at: z.array(z.int().nonnegative()).optional(),
  status: z.enum([...endingSchema.options, 'pending']),
  findings: z.array(findingSchema),
  timing: timingSchema.optional(),
  copies: z
    .enum(['pageable', 'staged', 'pinned', 'overlapped'])
    .optional()
    .describe('How the data goes to the GPU and back in its time from end to end'),
  result: z.union([matrixResultSchema, tallyResultSchema]).optional(),
  kernel: kernelSchema.optional(),
  picture: tileSchema.optional(),
  /** Where the first rows start, in bytes, as read back from the kernel's table of pointers. */
  rowTable: z.array(z.number()).optional(),
  /** [drawn, hits] as the run went on. */
  curve: z.array(z.tuple([amount, amount])).optional(),
  blocks: blockTraceSchema.optional(),
  profile: profileSchema.optional(),
  /** Counts from a replay, also beside a GPU's time. */
  costs: z.array(lineCostSchema).optional(),
  warps: z.array(warpSiteSchema).optional(),
  /** The start of what the user's own kernel printed. */
  printed: z.string().optional(),
  /** Only of a `solve`, which launches what it likes, and so has no `launch`. */
  confinement: confinementSchema.optional(),
});
export type Run = z.infer<typeof runSchema>;
export type Status = Run['status'];
export type TimedRun = Run & { timing: Timing };

export const isTimed = (run: Run): run is TimedRun =>
  run.status === 'ok' && run.timing !== undefined;

export const isFaulty = ({ status }: Pick<Run, 'status'>): boolean =>
  status === 'wrong' || status === 'failed';

/** The user's own kernel is what they came to hear of, wherever there is a choice. */
export function ownIfAny<Kind extends Run>(runs: Kind[], otherwise = runs): Kind[] {
  const own = runs.filter(isOwnRun);
  return own.length > 0 ? own : otherwise;
}

export const matrixResult = ({ result }: Run): MatrixResult | undefined =>
  result && 'checksum' in result ? result : undefined;

export const tallyResult = ({ result }: Run): TallyResult | undefined =>
  result && 'hits' in result ? result : undefined;

/** A run that ended before its time. It has no timing, whatever had been measured. */
export function cutShort(
  run: Run,
  status: 'cancelled' | 'failed' | 'skipped',
  ...findings: Finding[]
): Run {
  const rest = { ...run };
  delete rest.timing;
  return { ...rest, status, findings: [...findings, ...run.findings] };
}
