/** All that was learnt from checking a program. Every list is bounded, since a snapshot holds it. */
import { z } from 'zod';
import { lineCostSchema, warpSiteSchema } from './replay';
import { confinementSchema, endingSchema, findingSchema } from './run';
import { tileSchema } from './tile';
import { MOST_WRITTEN_FILES } from './program';

export const MOST_STEPS = 2000;
export const MOST_LAUNCHES = 500;
export const MOST_BUFFERS = 1000;
export const MOST_KEPT_OUTPUT = 2 ** 20;

const amount = z.number().nonnegative();
const triple = z.tuple([amount, amount, amount]);
/** Buffers, launches and streams are numbered from 1, in the order in which they came to be. */
const number = z.int().positive();
/** Places in the run's `findings`, from 0. */
const findings = z.array(z.int().nonnegative());

/** `file` is there only if the program has several, and `line` only if it is known. */
const placeSchema = z.object({ file: z.string().optional(), line: number.optional() });
export type Place = z.infer<typeof placeSchema>;

export const CELL_BYTES = {
  float32: 4,
  float64: 8,
  int8: 1,
  uint8: 1,
  int16: 2,
  uint16: 2,
  int32: 4,
  uint32: 4,
  int64: 8,
  uint64: 8,
} as const;
export type BufferCellType = keyof typeof CELL_BYTES;

/** How a buffer's bytes are read as a matrix. It has as many rows as it takes. */
export const bufferLayoutSchema = z.object({
  type: z.enum(Object.keys(CELL_BYTES) as [BufferCellType, ...BufferCellType[]]),
  cols: number,
  /** From one row's start to the next, where rows are padded. */
  pitchBytes: number.optional(),
});
export type BufferLayout = z.infer<typeof bufferLayoutSchema>;

export const rowBytesOf = ({ type, cols, pitchBytes }: BufferLayout): number =>
  pitchBytes ?? cols * CELL_BYTES[type];
export const rowsOf = (bytes: number, layout: BufferLayout): number =>
  Math.max(1, Math.ceil(bytes / rowBytesOf(layout)));

const bufferSchema = placeSchema.extend({
  number,
  /** The host's variable, or else a kernel's parameter, or else "buffer 3". */
  name: z.string(),
  /** The last two are __device__ and __constant__ variables. */
  kind: z.enum(['device', 'managed', 'pinned', 'variable', 'constant']),
  bytes: amount,
  /** Inferred from the kernels' parameters and accesses. */
  layout: bufferLayoutSchema,
  /** An overview, as the last recorded launch that used it left it. Only some buffers have one. */
  picture: z.object({ afterLaunch: number, tile: tileSchema }).optional(),
});
export type ProgramBuffer = z.infer<typeof bufferSchema>;

const launchSchema = placeSchema.extend({
  number,
  kernel: z.string(),
  grid: triple,
  block: triple,
  /** The dynamic shared memory of a block. */
  sharedBytes: amount,
  /** Absent for the default stream. */
  stream: number.optional(),
  status: endingSchema,
  findings,
  /** The buffers that it touched, with the parameter that pointed to each. */
  buffers: z.array(
    z.object({
      buffer: number,
      parameter: z.string().optional(),
      reads: z.boolean(),
      writes: z.boolean(),
    }),
  ),
  costs: z.array(lineCostSchema).optional(),
  warps: z.array(warpSiteSchema).optional(),
  /** An earlier launch of this kernel in this shape, whose `warps` stand for this one's. */
  like: number.optional(),
  /** From the run on a GPU. */
  gpuMs: amount.optional(),
});
export type ProgramLaunch = z.infer<typeof launchSchema>;

const stepSchema = placeSchema.extend({
  /** `host` is something that the host's own code did wrong. */
  kind: z.enum(['allocate', 'free', 'copy', 'set', 'launch', 'wait', 'other', 'host']),
  /** CUDA's function, or for a launch, the kernel. */
  call: z.string(),
  stream: number.optional(),
  /** What is allocated, freed, set or copied to. A copy's end that is absent is the host's memory. */
  buffer: number.optional(),
  from: number.optional(),
  bytes: amount.optional(),
  launch: number.optional(),
  /** What the call returned, such as "cudaErrorInvalidValue", if not success. */
  error: z.string().optional(),
  findings: findings.optional(),
});
export type Step = z.infer<typeof stepSchema>;

const outputSchema = z.object({
  stdout: z.string(),
  stderr: z.string(),
  /** Null if it did not come to exit: it was not built, it crashed, or it was stopped. */
  exitCode: z.int().nullable(),
});

const storySchema = outputSchema.extend({
  launches: z.array(launchSchema).max(MOST_LAUNCHES),
  buffers: z.array(bufferSchema).max(MOST_BUFFERS),
  timeline: z.array(stepSchema).max(MOST_STEPS),
  /** How much more there was than the lists and the output hold. */
  omitted: z.object({ launches: amount, steps: amount, outputBytes: amount }).optional(),
  /** The names of the files that it wrote in its working folder, which is then deleted. */
  wrote: z.array(z.string()).max(MOST_WRITTEN_FILES).optional(),
  /** It read a clock or timed events, so any time that it printed is the replay's. */
  timesItself: z.boolean().optional(),
  confinement: confinementSchema.optional(),
  /** The same program, built by nvcc and run for real. */
  onGpu: outputSchema.optional(),
});
export type ProgramStory = z.infer<typeof storySchema>;

export const programRunSchema = z.object({
  status: endingSchema,
  ranOn: z.literal('replay'),
  /** Each cause once, the gravest first. */
  findings: z.array(findingSchema).max(1000),
  /** Summed over all launches. */
  costs: z.array(lineCostSchema),
  program: storySchema,
});
export type ProgramRun = z.infer<typeof programRunSchema>;

/** Of a program that never started. */
export const runWithout = (
  status: ProgramRun['status'],
  found: ProgramRun['findings'],
): ProgramRun => ({
  status,
  ranOn: 'replay',
  findings: found,
  costs: [],
  program: { stdout: '', stderr: '', exitCode: null, launches: [], buffers: [], timeline: [] },
});
