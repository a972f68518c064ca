/** What the emulator needs of a user's kernel, and what turns its facts back into the source's words. */
import type { Unavailability } from './unavailability';
import { CELL_TYPES } from './problems/cell-types';
import type { Layout } from './problems/layout';

/** A variable in shared, constant or global memory. */
export interface PtxSymbol {
  /** As the source calls it. */
  name: string;
  elementBytes: number;
  /** Outermost first, and none for a scalar. Dynamic shared memory starts with 0. */
  dimensions: number[];
  /** For a program's buffer: what would have given it values. */
  howToFill?: string;
}

export interface Replayable {
  /** From clang. Its lines are those of the user's source. */
  ptx: string;
  entry: string;
  setUpEntry?: string;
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

/** The kernel's pointers, under the names that it gives them. */
export function pointerSymbols(
  layout: Layout,
  parameters: string[] = [],
): Record<string, PtxSymbol> {
  const pointer = (index: number, usualName: string, elementBytes: number): [string, PtxSymbol] => {
    const name = parameters[index] || usualName;
    return [name, { name, elementBytes, dimensions: [0] }];
  };
  return Object.fromEntries([
    pointer(layout.arguments.length, 'scratch', 8),
    ...layout.arrays.map((array) => {
      const index = layout.arguments.findIndex(
        (each) => 'array' in each && each.array === array.name,
      );
      return pointer(index, array.name, CELL_TYPES[array.type].bytes);
    }),
  ]);
}
