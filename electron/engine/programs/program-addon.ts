/** The addon's part in a whole program: its memory and its launches. See native/emulator/runtime. */
import type { BlockLimits, Facts, ProgramOutline } from '#common/model/facts';
import type { ReplayScope } from '#common/planning/replay-scope';
import type { Span } from '#common/programs/buffers';
import type { LaunchShape } from '#common/programs/device';

/** A buffer is known by its address. */
export interface Rows {
  buffer: number;
  offset: number;
  pitch: number;
}

/** An end that is absent is in the program's own memory, and the program moves those bytes itself. */
export interface Transfer {
  to?: Rows;
  from?: Rows;
  fill?: number;
  width: number;
  rows: number;
}

/** Bytes of a copy's source that nothing had written, counted from the start of their row. */
export interface Gap {
  row: number;
  begin: number;
  end: number;
}

export interface KernelEntry {
  /** Such as "add(float const*, float*, int)". */
  signature: string;
  parameterBytes: number[];
  outline: ProgramOutline;
}

export interface LaunchOrder extends LaunchShape {
  module: number;
  kernel: string;
  arguments: Uint8Array[];
  /** A launch that skips blocks leaves the buffers as they were. */
  scope: ReplayScope & BlockLimits;
  mostPrintedBytes: number;
  isCooperative?: boolean;
}

/** From the first byte to the last that each kind of access touched. */
export interface BufferUse {
  buffer: number;
  loaded?: Span;
  stored?: Span;
  updated?: Span;
  /** The bytes of the narrowest access. */
  narrowest: number;
}

export interface LaunchOutcome {
  /** They name each buffer by its address, in decimal. */
  facts: Facts;
  stopped: boolean;
  uses: BufferUse[];
}

export interface Lattice {
  offset: number;
  rowBytes: number;
  colBytes: number;
  height: number;
  width: number;
  cellBytes: number;
}

export interface Cells {
  bytes: Uint8Array;
  isUnwritten: Uint8Array;
}

export interface ProgramAddon {
  /** Answers with the descriptor of the arena, the file in memory that the program is to share. */
  openProgram(): Promise<number>;
  closeProgram(): Promise<void>;

  allocateBuffer(place: {
    address: number;
    margin: number;
    offset: number;
    bytes: number;
    isConstant: boolean;
    startsUnwritten: boolean;
  }): Promise<void>;
  releaseBuffer(address: number): Promise<void>;
  /** Answers with the first few thousand gaps. */
  transfer(order: Transfer): Promise<Gap[]>;

  /** Modules count from 0. Each of its variables needs a buffer, which `placeModule` fills. */
  loadModule(ptx: string): Promise<{ name: string; bytes: number; isConstant: boolean }[]>;
  placeModule(module: number, addresses: number[]): Promise<void>;
  kernelEntry(module: number, kernel: string): Promise<KernelEntry>;
  launchKernel(order: LaunchOrder): Promise<LaunchOutcome>;

  sampleBuffer(address: number, lattice: Lattice): Promise<Cells>;
  /** Answers with the number of a copy, which outlasts the program until `forgetKept`. */
  keepBuffer(address: number): Promise<number>;
  sampleKept(copy: number, lattice: Lattice): Promise<Cells>;
  forgetKept(): Promise<void>;
}
