/** Gives common/planning what only the engine can find out. */
import type { Facilities } from '#common/model/machine';
import { chooseTarget, whyNoClang, type Target } from '#common/planning/availability';
import type { FreeMemory } from '#common/planning/memory';
import { isRunnable, planRequest, type Plan } from '#common/planning/plan';
import type { Job } from '#common/model/request-schema';
import { isFault } from '../addon/addon';
import { InputError } from '#common/base/errors';
import type { Planner } from '#common/planning/planner';
import type { Workbench } from '../workbench';
import { solutionOutcome } from './solution-build';

export interface PlannedJob {
  target: Target;
  freeMemory: FreeMemory;
  plans: Plan[];
}

/** After a cancel, a kernel that has not been compiled stands as `cancelled`. */
function questionsOf(
  workbench: Workbench,
  job: Job,
  target: Target,
  signal: AbortSignal,
): Omit<Planner, 'variants' | 'freeMemory'> {
  const { addon, kernels, facilities } = workbench;
  const ifCancelled =
    <Answer>(answer: Answer) =>
    (error: unknown): Answer => {
      if (signal.aborted) return answer;
      throw error;
    };
  return {
    target,
    trusted: job.options.trustKernel ?? false,
    whyNoClang: whyNoClang(facilities),
    inspect: (spec) => addon.inspect(kernels.nativeSpec(spec), target.machine.gpu?.sms ?? 1),
    kernelOf: async (spec) =>
      workbench.kernelFacts(await kernels.loadable(job, spec, signal), target.ordinal),
    outlineOf: ({ ptx, entry }) =>
      addon.outline(ptx, entry).catch((error: unknown) => {
        if (!isFault(error) || error.fault !== 'unavailable') throw error;
        return { code: 'unsupported', reason: `The emulator cannot load it. ${error.message}.` };
      }),
    compile: (spec) => kernels.compile(job, spec, signal).catch(ifCancelled(undefined)),
    buildSolution: (spec) =>
      solutionOutcome(workbench, job, spec, signal).catch(
        ifCancelled({ status: 'cancelled', findings: [] }),
      ),
  };
}

export async function planJob(
  workbench: Workbench,
  job: Job,
  signal: AbortSignal,
): Promise<PlannedJob> {
  const target = chooseTarget(workbench.facilities, job.options.device);
  const freeMemory = await workbench.freeMemoryOn(target.ordinal);
  const plans = await planRequest(job.request, {
    ...questionsOf(workbench, job, target, signal),
    variants: workbench.facilities.variants,
    freeMemory,
  });
  return { target, freeMemory, plans };
}

/** Of a job that names one run. Throws if that cannot be done. */
export async function planOneRun(
  workbench: Workbench,
  job: Job,
  signal: AbortSignal,
): Promise<PlannedJob & { plan: Plan }> {
  const planned = await planJob(workbench, job, signal);
  signal.throwIfAborted();
  const [plan] = planned.plans;
  if (plan && isRunnable(plan)) return { ...planned, plan };
  throw new InputError(plan?.run.findings[0]?.message ?? 'There is nothing to run.');
}

/** Without asking the server. So it counts on all the memory there, and knows no kernel's registers. */
export async function previewForServer(
  workbench: Workbench,
  { request, options }: Job,
  server: Facilities,
  signal: AbortSignal,
): Promise<PlannedJob> {
  const target = chooseTarget(server, options.device);
  const freeMemory = { host: server.system.memoryBytes, gpu: target.machine.gpu?.memoryBytes ?? 0 };
  const plans = await planRequest(request, {
    ...questionsOf(workbench, { request, options: { ...options, device: 'cpu' } }, target, signal),
    variants: server.variants,
    freeMemory,
    kernelOf: () => Promise.resolve(undefined),
  });
  return { target, freeMemory, plans };
}
