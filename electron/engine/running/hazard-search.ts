/** The emulator's part of a run whose GPU is on a server. */
import { warpsOf } from '#common/explaining/costs';
import type { Machine } from '#common/model/machine';
import type { Job } from '#common/model/request-schema';
import type { Run } from '#common/model/run';
import { needsTrust } from '#common/model/variants';
import { whyNotSearched, type HazardSearch } from '#common/planning/hazard-search';
import { isRunnable } from '#common/planning/plan';
import type { Workbench } from '../workbench';
import { Replayer } from './replayer';
import { planJob } from './planning';

/** The steps of warps are most of a replay's bytes, and a larger sweep draws none. */
const MOST_RUNS_WITH_STEPS = 16;

/** `runs` are what the replays alone show: `wrong` for a hazard, and otherwise still `pending`. */
export async function searchHazards(
  workbench: Workbench,
  { request, options }: Job,
  signal: AbortSignal,
): Promise<{ machine: Machine; runs: Run[]; searches: HazardSearch[] }> {
  const job = { request, options: { ...options, device: 'cpu' } };
  await workbench.close();
  const { target, plans: all } = await planJob(workbench, job, signal);
  const plans = all.filter(({ run }) => needsTrust(run));
  const runs: Run[] = [];
  const searches: HazardSearch[] = [];
  try {
    for (const plan of plans) {
      signal.throwIfAborted();
      const { variant, at } = plan.run;
      const besideGpu = { ...plan.run, ranOn: 'gpu' } as const;
      if (isRunnable(plan)) await workbench.open([plan.run], target);
      const replayer =
        isRunnable(plan) &&
        (await Replayer.prepare(workbench, job, { ...plan, run: besideGpu }, signal));
      if (!replayer) {
        runs.push(plan.run);
        searches.push({ variant, at, unavailability: whyNotSearched(plan.run) });
        continue;
      }
      await replayer.sample();
      await replayer.release();
      const { facts } = replayer.replay;
      const steps = plans.length <= MOST_RUNS_WITH_STEPS ? facts.steps : [];
      const replay = { ...replayer.replay, facts: { ...facts, steps } };
      runs.push({ ...replayer.explain(besideGpu), ranOn: 'replay', warps: warpsOf(replay) });
      searches.push({ variant, at, replay });
    }
  } finally {
    await workbench.close();
  }
  return { machine: target.machine, runs, searches };
}
