import { withHazardSearch } from '#common/planning/hazard-search';
import { isRunnable } from '#common/planning/plan';
import { type RunEvent, type RunOrder } from '#common/protocol/engine';
import type { Context } from '#common/protocol/rpc';
import { cutShort } from '#common/model/run';
import { batchesOf } from './batches';
import type { Workbench } from '../workbench';
import { AFTER_GPU_RESET, isSticky, mayHaveResetGpu } from '../addon/faults';
import { Reporter } from './reporter';
import { Runner } from './runner';
import { planJob } from './planning';

/** Plans a request, and does its runs. If it is `poisoned`, only a new process can use the GPU again. */
export async function runRequest(
  workbench: Workbench,
  { only, searches, ...job }: RunOrder,
  { signal, emit }: Context<RunEvent>,
): Promise<{ poisoned: boolean }> {
  await Promise.all([workbench.close(), workbench.pictures.forget()]);
  const { target, freeMemory, plans: own } = await planJob(workbench, job, signal);
  const plans = own.map((plan) => withHazardSearch(plan, searches));
  emit({ type: 'planned', machine: target.machine, runs: plans.map(({ run }) => run) });

  const asked = plans
    .map((plan, index) => ({ ...plan, index }))
    .filter((plan) => only?.includes(plan.index) ?? true);
  const runnable = asked.filter(isRunnable);
  await workbench.pictures.startAfresh(freeMemory, runnable);
  const reporter = new Reporter(emit, runnable.length);
  const runner = new Runner(workbench, job, target, reporter, signal);
  try {
    // What could run before a restart may be refused after it.
    for (const plan of only ? asked : [])
      if (!isRunnable(plan)) reporter.finish(plan.index, plan.run);
    for (const batch of batchesOf(runnable, freeMemory)) await runner.runBatch(batch);
  } catch (error) {
    if (mayHaveResetGpu(error, target.machine.gpu)) {
      for (const { index, run } of runnable)
        if (run.ranOn === 'gpu' && !reporter.isFinished(index))
          reporter.finish(index, cutShort(run, 'skipped', AFTER_GPU_RESET));
    }
    // Freeing memory would wait for a kernel that may never end.
    if (isSticky(error)) return { poisoned: true };
    if (!signal.aborted) throw error;
  } finally {
    reporter.close();
  }
  await workbench.close();
  return { poisoned: false };
}
