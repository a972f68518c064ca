import { InputError } from '#common/base/errors';
import { type Tile, type Window } from '#common/model/tile';
import { isEmulated } from '#common/planning/plain-kernel';
import { type Plan } from '#common/planning/plan';
import type { Job } from '#common/model/request-schema';
import type { Workbench } from '../workbench';
import { checkRun } from '../checking/checked-passes';
import { Replayer } from './replayer';
import { Trial } from '../checking/trial';
import { chooseTarget } from '#common/planning/availability';
import { judgeSolve } from './solver';
import { planOneRun } from './planning';

/** Afterwards the open problem holds the run's output. */
async function checkedAgain(
  workbench: Workbench,
  job: Job,
  plan: Plan,
  signal: AbortSignal,
): Promise<Trial> {
  if (plan.isSolution) {
    const target = chooseTarget(workbench.facilities, job.options.device);
    const { trial } = await judgeSolve(
      workbench,
      { ...job, options: { ...job.options, untimed: true } },
      plan.run,
      target,
      signal,
    );
    if (!trial) throw new InputError('solve did not run to its end, so it has no output.');
    return trial;
  }
  if (isEmulated(plan.run)) {
    const replayer = await Replayer.prepare(workbench, job, plan, signal);
    const { trial } = (await replayer?.judge(plan)) ?? {};
    if (!trial) throw new InputError('The replay did not run to its end, so it has no output.');
    return trial;
  }
  const trial = await Trial.prepare(workbench, job, plan.run, signal);
  await checkRun(trial);
  return trial;
}

/** Parts of heatmaps, for zooming. */
export class Tiles {
  /** The run whose output the open problem holds. */
  private held: { key: string; generation: number; trial: Trial } | undefined;

  /** From the run's kept output. One that was too large to keep, or is older, is done once more. */
  async read(workbench: Workbench, job: Job, window: Window, signal: AbortSignal): Promise<Tile> {
    const [{ held }, { kernels, pictures }, key] = [this, workbench, JSON.stringify(job)];
    if (held?.key === key && held.generation === workbench.generation)
      return held.trial.tile(window);
    this.held = undefined;
    await workbench.close();
    const { target, freeMemory, plan } = await planOneRun(workbench, job, signal);
    const spec = await kernels.loadable(job, plan.run, signal);
    const kept = await pictures.tile(spec, target.ordinal, window);
    if (kept) return kept;

    await workbench.open([plan.run], target);
    const trial = await checkedAgain(workbench, job, plan, signal);
    await pictures.startAfresh(freeMemory, [plan]);
    await pictures.keep(trial, target.ordinal);
    const keptNow = await pictures.tile(spec, target.ordinal, window);
    if (keptNow) return keptNow;
    this.held = { key, generation: workbench.generation, trial };
    return trial.tile(window);
  }
}
