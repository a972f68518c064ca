/** The native addon. It does the work and returns raw facts; every decision is made on this side. */
import { constants } from 'node:os';
import path from 'node:path';
import { messageOf } from '#common/base/errors';
import type { CompileOrder } from '#common/compiling/compiler-input';
import type { Cuda, Gpu, Variant } from '#common/model/machine';
import type { BlockClocks } from '#common/measuring/block-trace';
import type { Verification } from '#common/judging/judge';
import type { Tally } from '#common/judging/results/tally/judge-tally';
import type { ProbeCheck } from '#common/judging/judge-probes';
import type { Pace } from '#common/measuring/pacing';
import type { BlockLimits, Facts, ProgramOutline } from '#common/model/facts';
import type { Tile, Window, Writers } from '#common/model/tile';
import type { Inspection } from '#common/planning/planner';
import type { ReplayScope } from '#common/planning/replay-scope';
import type { SourceFile } from '#common/model/source/source-file';
import type { Kernel, Profile, Run, Spec } from '#common/model/run';
import type { Layout } from '#common/model/problems/layout';
import type { ProgramAddon } from '../programs/program-addon';
import type { GpuEntries } from '#common/compiling/built-in-kernels';

export interface AddonSettings {
  threads: number;
  simdLimit: string;
  /** No blocking kernel, which would deadlock under a profiler. */
  profiling: boolean;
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

/** A run as the addon knows it. For a plain kernel, it also needs the code. */
export type Loadable = Spec & {
  /** A name is empty where the addon has no code of its own for that problem or variant. */
  native: { experiment: string; variant: string; layout: Layout };
  code?: GpuEntries & {
    /** A cubin or a fatbin for a GPU, or PTX for the emulator. */
    image: Uint8Array;
    tracedImage?: string;
    isBuiltIn: boolean;
    takesScratch: boolean;
    sharedBytes: number;
    ownStream: boolean;
    /** Of a user's code, for checks that read it. */
    modulesPtx?: string[];
    /** What the source calls the kernel's parameters, where that is known. */
    parameters: string[];
    constantInputs: string[];
  };
};

/** After an error there is only the log. */
export interface CompilerOutput {
  log: string;
  ptx: string;
  cubin: Uint8Array;
}

export type RawTile = Pick<Tile, 'value' | 'error' | 'state'>;

/** What memory holds before a checked pass: a value that no answer has, or a number like any other. */
export type Poison = 'impossible' | 'ordinary';

/** Stands for a prepared run, until its problem is closed. */
export type Handle = number;

/** Whatever returns a promise is a job. Jobs run one at a time, in order, on one worker thread. */
export interface Addon extends ProgramAddon {
  configure(settings: AddonSettings): void;
  simdLevel(): string;
  variants(): Variant[];
  sources(): SourceFile[];
  /** A launch may depend on how many SMs there are to fill. */
  inspect(spec: Loadable, sms: number): Inspection;
  /** While this is set, long jobs end with the fault `cancelled`. */
  setCancelled(cancelled: boolean): void;
  /** How far the current job has come, from 0 to 1. */
  progress(): number;
  /** The start of what a user's own kernel printed in its last pass. */
  printed(): string;

  /** Its `libraries` tell what has been loaded so far. */
  describeCuda(): Promise<Cuda & { devices: Gpu[] }>;
  /** Makes a file the toolkit's library of that name, if it loads. */
  loadLibrary(name: string, file: string): Promise<boolean>;
  /** No file can be opened meanwhile, so this is only for a compiler process. */
  compile(order: CompileOrder): Promise<CompilerOutput>;
  selectGpu(ordinal: number): Promise<void>;
  freeGpuBytes(): Promise<number>;
  /** NVML's mask, where NVML loads. */
  throttleReasons(): Promise<number | undefined>;
  /** `loadMs` is what loading the kernel took when this process first needed it. */
  kernelFacts(spec: Loadable): Promise<(Kernel & { loadMs: number }) | undefined>;

  /** Replaces the open problem: the data that its runs share. Buffers come as runs need them. */
  open(spec: Loadable, redZoneBytes: number, hasGpu: boolean): Promise<void>;
  close(): Promise<void>;
  prepare(spec: Loadable): Promise<Handle>;
  /** Reads the output that `verify` last judged. */
  tile(window: Window): Promise<RawTile>;
  /** How many sets of other inputs it has, each made to bring out a kind of mistake. */
  probeCount(): Promise<number>;
  /** Shows the cells that last failed a probe as the wrong ones of the output that was last judged. */
  markProbeMisses(probe: number): Promise<void>;

  /** Copies the output that was last judged, and if `traced` finds out who wrote each cell of it. */
  keepPicture(run: Handle, pace: Pace, whole: Window, traced: boolean): Promise<number>;
  keptTile(picture: number, window: Window): Promise<RawTile>;
  keptWriters(picture: number, window: Window): Promise<Writers | undefined>;
  forgetPictures(): Promise<void>;

  /** Rejects with the fault `unavailable` if the emulator cannot load that kernel. */
  outline(ptx: string, entry: string): Promise<ProgramOutline>;
  /** For a run on the emulator, from its next `begin` on. Its units are then the blocks to run. */
  setScope(run: Handle, scope: ReplayScope & BlockLimits): Promise<void>;
  /** Whether a fault has ended the launch. */
  stopped(run: Handle): Promise<boolean>;
  facts(run: Handle): Promise<Facts>;

  /** Frees what a run holds, before its problem is closed. */
  release(run: Handle): Promise<void>;
  /** A run's work is a row of units (blocks, cells or samples), so that it can be done in slices. */
  /** For a `solve`. Between `begin` and `verify`, its arrays are read, and then written back. */
  prepareSolution(spec: Loadable): Promise<Handle>;
  readArray(index: number): Promise<Uint8Array>;
  writeArray(index: number, bytes: Uint8Array): Promise<void>;
  units(run: Handle): Promise<number>;
  /** A checked pass is `begin`, `work` over all units, and `verify`, `repeats` or `checkProbe`. */
  begin(run: Handle, poison: Poison, probe?: number): Promise<void>;
  /** Answers with the host's milliseconds. */
  work(run: Handle, from: number, to: number): Promise<number>;
  /** The counts so far. A GPU counts `drawn` only in a verified pass. */
  tally(run: Handle): Promise<Tally>;
  verify(run: Handle): Promise<Verification>;
  /** Whether the pass did no damage, and left the very bits that the run's last verified one did. */
  repeats(run: Handle): Promise<boolean>;
  /**
   * Takes what the pass left for the right answer. After a second pass, under the other poison, it
   * answers with the name of an output that was not written whole.
   */
  adoptReference(run: Handle): Promise<string | undefined>;
  /** The open problem's right answer: its results, end to end. Only once it has one. */
  answer(): Promise<Uint8Array>;
  adoptAnswer(answer: Uint8Array): Promise<void>;
  checkProbe(run: Handle, probe: number): Promise<ProbeCheck>;

  /** Undefined where the run copies nothing, or nothing but its work. */
  copies(run: Handle): Promise<Run['copies']>;
  /** After `begin`, a whole pass with those copies. What reached the host is left as its output. */
  workEndToEnd(run: Handle, pace: Pace): Promise<void>;

  /** One timed pass each, in milliseconds. A CPU run has only the first, and a replay none. */
  sampleKernel(run: Handle, pace: Pace): Promise<number>;
  sampleEndToEnd(run: Handle, pace: Pace): Promise<number>;
  sampleUnsynchronised(run: Handle, pace: Pace): Promise<number>;

  /** One traced pass each. */
  profile(run: Handle, pace: Pace): Promise<Profile>;
  writers(run: Handle, pace: Pace, window: Window): Promise<Writers>;
  blockTimes(run: Handle, pace: Pace, mostBlocks: number): Promise<BlockClocks>;
}

export function loadAddon(settings: AddonSettings): Addon {
  const file = process.env.WARPSCOPE_ADDON ?? path.join(__dirname, 'warpscope.node');
  const module = { exports: {} };
  try {
    // Binding everything now makes a missing symbol an error here, and not a crash later.
    if (process.platform === 'win32') process.dlopen(module, file);
    else process.dlopen(module, file, constants.dlopen.RTLD_NOW);
  } catch (error) {
    throw new Error(
      `The native addon did not load, so install or build Warpscope again. ${messageOf(error)}`,
      { cause: error },
    );
  }
  const addon = module.exports as Addon;
  addon.configure(settings);
  return addon;
}
