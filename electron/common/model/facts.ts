/** What the emulator saw. native/emulator/facts.h says what each field means. */
import type { Pair } from '../base/params/param';
import type { Replayable } from './replayable';
import type { Launch, Spec } from './run';

export type Triple = [number, number, number];
export type Access = 'none' | 'load' | 'store' | 'atomic';
export type Space = 'nowhere' | 'global' | 'constant' | 'shared' | 'local';

export interface SourceLine {
  file: string;
  line: number;
  column: number;
}

export interface Actor {
  block: Triple;
  thread: Triple;
  /** Its own line, and then those of the calls that led there. */
  lines: SourceLine[];
  access: Access;
}

export interface Location {
  space: Space;
  name: string;
  offset: number;
  accessBytes: number;
  sizeBytes: number;
}

export type FaultKind =
  | 'race'
  | 'same-value-race'
  | 'unwritten'
  | 'out-of-bounds'
  | 'misaligned'
  | 'input-written'
  | 'local-atomic'
  | 'division-by-zero'
  | 'barrier-divergence'
  | 'invalid-shuffle'
  | 'timeout'
  | 'stack-overflow'
  | 'assertion'
  | 'unsupported';

export interface KernelFault {
  kind: FaultKind;
  actor: Actor;
  other?: Actor;
  location?: Location;
  detail: string;
  count: number;
  leftAt?: SourceLine;
}

export interface LineCounts {
  file: string;
  line: number;
  instructions: number;
  activeLanes: number;
  globalAccesses: number;
  sectors: number;
  idealSectors: number;
  sharedAccesses: number;
  wavefronts: number;
  idealWavefronts: number;
  conflicts: number;
  branches: number;
  divergentBranches: number;
  atomicLanes: number;
  collidingAtomicLanes: number;
  doubleInstructions: number;
  localAccesses: number;
  costliestName: string;
}

export interface SeenStep {
  place: SourceLine;
  site: number;
  warp: number;
  turn: number;
  access: Access;
  space: Space;
  name: string;
  accessBytes: number;
  active: number;
  taken: number;
  offsets: number[];
  cost: number;
  idealCost: number;
}

export interface Facts {
  faults: KernelFault[];
  costs: LineCounts[];
  steps: SeenStep[];
  blocksRun: number;
  blocksAnalysed: number;
  readsUnwrittenOutput: boolean;
  printed: string;
}

/** What a kernel's PTX says of it, without running. */
export interface ProgramOutline {
  sharedBytes: number;
  localBytes: number;
  /** From __launch_bounds__, or 0. */
  mostThreads: number;
  readsDimension: [boolean, boolean, boolean];
  barriers: SourceLine[];
  prints: SourceLine[];
}

/** How far one block may go before it is taken for endless. */
export interface BlockLimits {
  blockLimitMs: number;
  /** Its warps' instructions. With this, time only decides when a replay is given up undecided. */
  blockLimitSteps?: number;
}

/** One pass on the emulator, with all that it takes to put its facts into words. */
export interface Replay extends BlockLimits, Pick<Replayable, 'symbols' | 'localMemoryLines'> {
  launch: Record<'block' | 'grid', Pair | Triple>;
  outline: ProgramOutline;
  facts: Facts;
  /** What it reads or writes is in double, so it has good reason to compute in that. */
  hasDoubleData: boolean;
}

/** Of a kernel that solves a problem, as opposed to one that a program launches. */
export interface ProblemReplay extends Replay, Pick<Spec, 'experiment' | 'problem' | 'params'> {
  launch: Launch;
}

export const isOfProblem = (replay: Replay): replay is ProblemReplay => 'experiment' in replay;
