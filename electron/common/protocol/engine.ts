/** What the engine process answers. The host has checked each request. */
import { z } from 'zod';
import type { Compilation } from '../kernels/compilation';
import type { Facilities, Machine } from '../machine';
import { windowSchema, type PackedTile } from '../pictures/tile';
import type { Plan } from '../planning/plan';
import { requestSchema, runOptionsSchema } from '../request';
import type { Run } from '../run';
import { call } from './rpc';

export const jobSchema = z.object({ request: requestSchema, options: runOptionsSchema });
export type Job = z.infer<typeof jobSchema>;

export type RunEvent =
  /** Every run in its place. Those still to be done stand as `cancelled`. */
  | { type: 'planned'; machine: Machine; runs: Run[] }
  /** Until it is `final`, a run is only something to look at. */
  | { type: 'run'; index: number; run: Run; final: boolean }
  /** `active` are the runs to blame if the engine dies now. */
  | { type: 'progress'; share: number; label: string; active: number[] };

export interface SourceFile {
  /** From the `native` folder. */
  path: string;
  text: string;
}

export const engineCalls = {
  describe: call<Facilities>()(z.void()),
  sources: call<SourceFile[]>()(z.void()),
  /** Runs nothing, and answers even while something runs. */
  plan: call<{ machine: Machine; plans: Plan[] }>()(jobSchema),
  /** The request's own kernel, as it stands before any sweep. */
  compile: call<Compilation>()(jobSchema),
  /** `poisoned`: a CUDA error or an endless kernel has left this process unable to use the GPU. */
  run: call<{ poisoned: boolean }, RunEvent>()(
    jobSchema.extend({ only: z.array(z.int()).optional() }),
  ),
  /** Part of the output of the request's first run, which is done again if need be. */
  tile: call<PackedTile>()(jobSchema.extend({ window: windowSchema })),
};
