/** Facts about a machine. A snapshot keeps them, so they include no name or path of the user's. */
import { z } from 'zod';

export const gpuSchema = z.object({
  name: z.string(),
  major: z.int(),
  minor: z.int(),
  sms: z.int().positive(),
  memoryBytes: z.number(),
  l2Bytes: z.number(),
  clockKHz: z.number(),
  memoryClockKHz: z.number(),
  memoryBusBits: z.number(),
  maxThreadsPerBlock: z.int(),
  maxThreadsPerSm: z.int(),
  maxBlocksPerSm: z.int(),
  registersPerSm: z.int(),
  sharedBytesPerSm: z.int(),
  /** For a kernel that asks for more than 48 KiB. Older snapshots lack this, and `integrated`. */
  sharedBytesPerBlock: z.int().optional(),
  reservedSharedBytesPerBlock: z.int(),
  maxGrid: z.tuple([z.int(), z.int()]),
  managedMemory: z.boolean(),
  concurrentManagedAccess: z.boolean(),
  /** Whether the system ends kernels that keep the display waiting. */
  watchdog: z.boolean(),
  /** Whether its memory is the host's own. */
  integrated: z.boolean().optional(),
});
export type Gpu = z.infer<typeof gpuSchema>;

export const cudaSchema = z.object({
  /** 1000 × major + 10 × minor, or 0 in a build without CUDA. */
  runtimeVersion: z.int(),
  /** The newest CUDA that the driver serves, or 0 without a driver. */
  driverVersion: z.int(),
  driverRelease: z.string(),
  /** What the kernels were compiled for: "86-real" is machine code alone, "90" has PTX too. */
  architectures: z.string(),
  /** Why the runtime could not list the devices, or "". */
  error: z.string(),
  libraries: z.array(
    z.object({
      name: z.string(),
      loaded: z.boolean(),
      version: z.string(),
      /** Why a copy that is installed was not loaded. */
      passedOver: z.object({ reason: z.string(), remedy: z.string() }).optional(),
    }),
  ),
});
export type Cuda = z.infer<typeof cudaSchema>;

export const machineSchema = z.object({
  system: z.object({ platform: z.string(), arch: z.string(), memoryBytes: z.number() }),
  cpu: z.object({ name: z.string(), threads: z.int(), simd: z.string() }),
  cuda: cudaSchema,
  /** The GPU that was used, if any. */
  gpu: gpuSchema.optional(),
});
export type Machine = z.infer<typeof machineSchema>;

const variantSchema = z.object({
  experiment: z.string(),
  name: z.string(),
  /**
   * `simple` kernels take any launch shape, and do one item a thread. The tiling of a `fixed`
   * kernel sets its shape. `calls` go to CUDA or a library. A `custom` kernel is the user's own.
   */
  kind: z.enum(['cpu', 'simple', 'fixed', 'calls', 'custom']),
  summary: z.string(),
  /** Its files, the main one first: in its problem's folder if it is `plain`, else in native/tuned. */
  sources: z.array(z.string()),
  plain: z.boolean().optional(),
  /** It draws its own random numbers, so only statistics can check it. */
  ownStream: z.boolean(),
  /** Whether this build has its code. */
  built: z.boolean(),
});
export type Variant = z.infer<typeof variantSchema>;

/** All that the engine knows about where it runs. */
export const facilitiesSchema = machineSchema.omit({ gpu: true }).extend({
  gpus: z.array(gpuSchema),
  /** Whether an NVIDIA card is plugged in, where the system tells without a driver. */
  hasNvidiaCard: z.boolean().optional(),
  /** Whether CUDA_VISIBLE_DEVICES is set. */
  gpusFiltered: z.boolean(),
  /** Those that are native code. `variantsOf` gives all of a problem's. */
  variants: z.array(variantSchema),
  /** The compiler for replays of users' kernels, if one was found. */
  clang: z.object({ version: z.string() }).optional(),
});
export type Facilities = z.infer<typeof facilitiesSchema>;

/** Empty if it was not found. */
export const libraryVersion = ({ libraries }: Cuda, wanted: string): string =>
  libraries.find(({ name, loaded }) => name === wanted && loaded)?.version ?? '';

export const cudaVersion = (version: number): string =>
  `${Math.floor(version / 1000)}.${(version % 1000) / 10}`;

/** Bytes a second. Memory moves data on both edges of its clock. */
export const memoryCeiling = (gpu: Gpu): number =>
  gpu.memoryClockKHz * 1e3 * 2 * (gpu.memoryBusBits / 8);

/** FLOP a second from the FP32 units at their boost clock, counting a multiply-add as two. */
export function arithmeticCeiling(gpu: Gpu): number {
  const narrow = gpu.major === 7 || (gpu.minor === 0 && (gpu.major === 6 || gpu.major === 8));
  return gpu.sms * (narrow ? 64 : 128) * 2 * gpu.clockKHz * 1e3;
}

export const machineName = ({ gpu, cpu }: Machine): string => gpu?.name ?? cpu.name;
