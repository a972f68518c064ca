/** What planning asks of the engine. */
import type { Compilation } from '../compiling/compilation';
import type { ProgramOutline } from '../model/facts';
import type { Variant } from '../model/machine';
import type { Replayable } from '../model/replayable';
import type { Kernel, Launch, Run, Spec } from '../model/run';
import type { Unavailability } from '../model/unavailability';
import type { Target } from './availability';
import type { Footprint, FreeMemory } from './memory';

/** What the addon says of a run without starting it. */
export interface Inspection {
  footprint: Footprint;
  launch?: Launch;
  /** What it cannot do without: an optional library, or tensor cores. */
  needs?: string;
}

export interface Planner {
  variants: Variant[];
  target: Target;
  freeMemory: FreeMemory;
  inspect(spec: Spec): Inspection;
  kernelOf(spec: Spec): Promise<Kernel | undefined>;
  whyNoClang?: Unavailability;
  outlineOf(replayable: Replayable): Promise<ProgramOutline | Unavailability>;
  /** Whether the user has asked for the code that the request carries. */
  trusted: boolean;
  /** Builds a `solve`. Unless its status is `pending`, it cannot run. */
  buildSolution(spec: Spec): Promise<Outcome>;
  /** No answer means a cancel. */
  compile: (spec: Spec) => Promise<Compilation | undefined>;
}

export type Outcome = Pick<Run, 'status' | 'findings'>;
