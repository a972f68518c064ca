/** The native addon. It does the work and returns raw facts; every decision is made on this side. */
import { constants } from 'node:os';
import type { CompileOrder } from '#common/kernels/order';
import type { Cuda, Gpu, Variant } from '#common/machine';
import type { BlockClocks } from '#common/measuring/block-trace';
import type { Tally, Verification } from '#common/measuring/judge';
import type { Pace } from '#common/measuring/pacing';
import type { Params } from '#common/params/param';
import type { Window, Writers } from '#common/pictures/tile';
import type { Inspection } from '#common/planning/plan';
import type { SourceFile } from '#common/protocol/engine';
import type { Kernel, Profile, Spec } from '#common/run';

export interface AddonSettings {
  threads: number;
  simdLimit: string;
  /** No blocking kernel, which would deadlock under a profiler. */
  profiling: boolean;
  /** Where to look for cuBLAS, CUPTI and NVRTC, before the system's own places. */
  libraryFolders: string[];
}

/** What a job's promise rejects with. */
export interface Fault {
  fault: 'cuda' | 'memory' | 'unavailable' | 'cancelled' | 'internal' | 'timeout';
  message: string;
  /** Only a new process can use the GPU again. */
  sticky: boolean;
  call?: { text: string; error: string; file: string; line: number };
}

export const isFault = (error: unknown): error is Fault =>
  typeof error === 'object' && error !== null && 'fault' in error;

/** For a user's own kernel, the addon also needs its code. */
export type Loadable = Spec & { code?: { cubin: Uint8Array; entry: string; sharedBytes: number } };

/** Stands for a prepared run, until its problem is closed. */
export type Handle = number;

/** Whatever returns a promise is a job. Jobs run one at a time, in order, on one worker thread. */
export interface Addon {
  configure(settings: AddonSettings): void;
  simdLevel(): string;
  variants(): Variant[];
  sources(): SourceFile[];
  /** A launch may depend on how many SMs there are to fill. */
  inspect(spec: Spec, sms: number): Inspection;
  /** While this is set, long jobs end with the fault `cancelled`. */
  setCancelled(cancelled: boolean): void;
  /** How far the current job has come, from 0 to 1. */
  progress(): number;
  /** The start of what a user's own kernel printed in its last pass. */
  printed(): string;

  describeCuda(): Promise<Cuda & { devices: Gpu[] }>;
  /** After an error there is only the log. */
  compile(order: CompileOrder): Promise<{ log: string; ptx: string; cubin: Uint8Array }>;
  selectGpu(ordinal: number): Promise<void>;
  freeGpuBytes(): Promise<number>;
  /** NVML's mask, where NVML loads. */
  throttleReasons(): Promise<number | undefined>;
  /** `loadMs` is what loading the kernel took when this process first needed it. */
  kernelFacts(spec: Loadable): Promise<(Kernel & { loadMs: number }) | undefined>;

  /** Replaces the open problem: the data that its runs share. Buffers come as runs need them. */
  open(experiment: string, params: Params, redZoneBytes: number, hasGpu: boolean): Promise<void>;
  close(): Promise<void>;
  prepare(spec: Loadable): Promise<Handle>;
  /** Reads the output that `verify` last judged. */
  tile(
    window: Window,
  ): Promise<{ type: string; bits: Uint32Array; error: Float32Array; state: Uint8Array }>;

  /** A run's work is a row of units (blocks, cells or samples), so that it can be done in slices. */
  units(run: Handle): Promise<number>;
  /** A verified pass is `begin`, which poisons the output, `work` over all units, and `verify`. */
  begin(run: Handle): Promise<void>;
  /** Answers with the host's milliseconds. */
  work(run: Handle, from: number, to: number): Promise<number>;
  /** The counts so far. A GPU counts `drawn` only in a verified pass. */
  tally(run: Handle): Promise<Tally>;
  verify(run: Handle): Promise<Verification>;

  /** One timed pass each, in milliseconds. A CPU run has only the first, and a replay none. */
  sampleKernel(run: Handle, pace: Pace): Promise<number>;
  sampleEndToEnd(run: Handle, pace: Pace): Promise<number>;
  sampleUnsynchronised(run: Handle, pace: Pace): Promise<number>;

  /** One traced pass each. */
  profile(run: Handle, pace: Pace): Promise<Profile>;
  writers(run: Handle, pace: Pace, window: Window): Promise<Writers>;
  blockTimes(run: Handle, pace: Pace, mostBlocks: number): Promise<BlockClocks>;
}

export function loadAddon(file: string): Addon {
  const module = { exports: {} };
  // Binding everything now makes a missing symbol an error here, and not a crash later.
  if (process.platform === 'win32') process.dlopen(module, file);
  else process.dlopen(module, file, constants.dlopen.RTLD_NOW);
  return module.exports as Addon;
}
