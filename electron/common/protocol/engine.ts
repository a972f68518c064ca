/** What the engine process answers. The host has checked each request. */
import { z } from 'zod';
import type { Compilation } from '../compiling/compilation';
import { facilitiesSchema, type Facilities, type Machine } from '../model/machine';
import type { HazardSearch } from '../planning/hazard-search';
import { windowSchema, type PackedTile } from '../model/tile';
import type { Plan } from '../planning/plan';
import { jobSchema } from '../model/request-schema';
import type { Run } from '../model/run';
import { hello } from './handshake';
import { call } from './rpc';
import type { SourceFile } from '../model/source/source-file';
import { checkJobSchema, type DataFile } from '../model/program';
import { bufferLayoutSchema, programRunSchema, type ProgramRun } from '../model/program-run';

export type RunEvent =
  /**
   * Every run in its place. Those still to be done are `pending`. A `provisional` plan is what this
   * computer found while it waits for a server, whose plan then replaces it.
   */
  | { type: 'planned'; machine: Machine; runs: Run[]; provisional?: boolean }
  /** Until it is `final`, a run is only something to look at. */
  | { type: 'run'; index: number; run: Run; final: boolean }
  /** `active` are the runs to blame if the engine dies now. */
  | { type: 'progress'; share: number; label: string; active: number[] };

/** Nothing tells how far a program has come, so there is only a word on what it is doing. */
export interface CheckEvent {
  label: string;
}

const runOrderSchema = jobSchema.extend({
  only: z.array(z.int()).optional(),
  /** From `searchHazards` on the user's own computer, for each run of their code. */
  searches: z.array(z.custom<HazardSearch>()).optional(),
});
export type RunOrder = z.infer<typeof runOrderSchema>;

export const engineCalls = {
  hello,
  describe: call<Facilities>()(z.void()),
  sources: call<SourceFile[]>()(z.void()),
  /** Runs nothing, and answers even while something runs. With a `server`, it plans as that would. */
  plan: call<{ machine: Machine; plans: Plan[] }>()(
    jobSchema.extend({ server: facilitiesSchema.optional() }),
  ),
  /** The request's own kernel, as it stands before any sweep. */
  compile: call<Compilation>()(jobSchema),
  /** `poisoned`: a CUDA error or an endless kernel has left this process unable to use the GPU. */
  run: call<{ poisoned: boolean }, RunEvent>()(runOrderSchema),
  /** Replays a few blocks of each kernel that the request carries, for a GPU that is somewhere else. */
  searchHazards: call<{ machine: Machine; runs: Run[]; searches: HazardSearch[] }>()(jobSchema),
  /** What the reference.cu of the request's problem gives, as an `ExpectedOutput` holds it. */
  answer: call<string>()(jobSchema),
  /** Part of the output of the request's first run, which is done again if need be. */
  tile: call<PackedTile>()(jobSchema.extend({ window: windowSchema })),

  /** Builds a whole program, and runs it with the emulator for its GPU. `files` are those that it wrote. */
  check: call<{ machine: Machine; run: ProgramRun; files: DataFile[] }, CheckEvent>()(
    checkJobSchema,
  ),
  /** Adds the run on this engine's GPU to what `check` found on the user's own computer. */
  checkOnGpu: call<{ machine: Machine; run: ProgramRun }>()(
    checkJobSchema.extend({ replayed: programRunSchema }),
  ),
  /** Part of any buffer after any launch, both by number. The program is run again if need be. */
  bufferTile: call<PackedTile>()(
    checkJobSchema.extend({
      buffer: z.int().positive(),
      launch: z.int().positive(),
      layout: bufferLayoutSchema,
      window: windowSchema,
    }),
  ),
};
