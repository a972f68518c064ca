/** What the emulator needs of a user's kernel, and what turns its facts back into the source's words. */
import type { Unavailability } from './unavailability';

/** A variable in shared, constant or global memory. */
export interface PtxSymbol {
  /** As the source calls it. */
  name: string;
  elementBytes: number;
  /** Outermost first, and none for a scalar. Dynamic shared memory starts with 0. */
  dimensions: number[];
}

export interface Replayable {
  /** From clang. Its lines are those of the user's source. */
  ptx: string;
  entry: string;
  /** The kernel's own names for them. One without a name has "". */
  parameters: string[];
  /** By their names in the PTX. */
  symbols: Record<string, PtxSymbol>;
  /**
   * Where fully optimised code still goes to local memory. This PTX goes there far more often,
   * since it keeps every array of a thread where the emulator can check it.
   */
  localMemoryLines: number[];
}

/** Its code is `no-clang`, or `unsupported` for what our headers lack. */
export type NoReplay = Unavailability & { line?: number };
