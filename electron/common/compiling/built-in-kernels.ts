/** The textbook kernels that come with Warpscope are compiled ahead, once for each way that they can be set. */
import type { Params } from '../base/params/param';
import { keyOf } from '../model/problems/formulas';
import type { Problem } from '../model/problems/problem';
import type { Replayable } from '../model/replayable';
import type { Unavailability } from '../model/unavailability';
import type { Compiled } from './compilation';
import { NO_BOUNDS_CHECK } from './signature';

/** These lie beside the engine, and hold a kernel under each name that `buildNameOf` gives. */
export const REPLAY_KERNELS_FILE = 'replay-kernels.json';
export const GPU_KERNELS_FILE = 'gpu-kernels.json';

/** From clang, and committed. */
export interface ReplayKernel {
  compiled: Omit<Compiled, 'ptx'>;
  replayable: Replayable;
}

/** The kernels in an image for the GPU: see native/runs/run.h. */
export interface GpuEntries {
  entry: string;
  setUpEntry?: string;
  slicedEntry?: string;
  tracedEntry?: string;
}

/** From nvcc, when the addon is built. `fatbin` is in base 64. */
export type GpuKernel = (GpuEntries & { fatbin: string }) | { unavailability: Unavailability };

export interface KernelBuild {
  name: string;
  source: string;
  /** Those that the compiler needs. */
  params: Params;
}

const sourceOf = ({ files }: Problem, kernel: string): string =>
  files[`kernels/${kernel}.cu`] ?? '';

const cellTypesOf = ({ data }: Problem): [key: string, choices: string[]][] =>
  Object.entries(data.params).flatMap(([name, param]) =>
    param.type === 'cell-type' ? [[keyOf(name), param.choices]] : [],
  );

const canDropGuard = (problem: Problem, kernel: string): boolean =>
  problem.data.guard === true && sourceOf(problem, kernel).includes(NO_BOUNDS_CHECK);

/** Such as "add/naive.float32.unguarded". */
export const buildNameOf = (problem: Problem, kernel: string, params: Params): string =>
  [
    `${problem.name}/${kernel}`,
    ...cellTypesOf(problem).map(([key]) => params[key]),
    ...(params.guard === false && canDropGuard(problem, kernel) ? ['unguarded'] : []),
  ].join('.');

export const buildsOf = (problem: Problem): KernelBuild[] =>
  problem.textbookKernels.flatMap(({ name: kernel }) =>
    cellTypesOf(problem)
      .reduce<Params[]>(
        (all, [key, choices]) =>
          all.flatMap((params) => choices.map((choice) => ({ ...params, [key]: choice }))),
        canDropGuard(problem, kernel) ? [{}, { guard: false }] : [{}],
      )
      .map((params) => ({
        name: buildNameOf(problem, kernel, params),
        source: sourceOf(problem, kernel),
        params,
      })),
  );
