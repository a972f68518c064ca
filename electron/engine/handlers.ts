import { InputError } from '#common/base/errors';
import { packTile, type Tile, type Window } from '#common/model/tile';
import { withHazardSearch } from '#common/planning/hazard-search';
import { demandOf } from '#common/planning/memory';
import { isEmulated } from '#common/planning/plain-kernel';
import { isRunnable, type Plan } from '#common/planning/plan';
import { engineCalls } from '#common/protocol/engine';
import { greetingFor } from '#common/protocol/handshake';
import type { Job } from '#common/model/request-schema';
import type { Handlers } from '#common/protocol/rpc';
import { cutShort } from '#common/model/run';
import { serialQueue } from '#common/base/queue';
import { batchesOf } from './running/batches';
import type { Workbench } from './workbench';
import { checkRun } from './checking/checked-passes';
import { AFTER_GPU_RESET, rethrowExplained, isSticky, mayHaveResetGpu } from './addon/faults';
import { searchHazards } from './running/hazard-search';
import { withRunOnGpu } from './programs/on-gpu';
import { Replayer } from './running/replayer';
import { Reporter } from './running/reporter';
import { Runner } from './running/runner';
import { Trial } from './checking/trial';
import { CUSTOM } from '#common/model/source/own-kernel';
import { chooseTarget } from '#common/planning/availability';
import { diagnosticOf } from '#common/compiling/programs/solution-program';
import { isSolution } from '#common/model/source/solution';
import { judgeSolve } from './running/solver';

/** A problem stays open between heatmap tiles, but an idle app should not sit on gigabytes. */
const IDLE_RELEASE_MS = 60_000;
/** Kept pictures take no room on the GPU, and someone may look for a while before zooming. */
const IDLE_FORGET_MS = 15 * 60_000;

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

export function engineHandlers(opening: Promise<Workbench>): Handlers<typeof engineCalls> {
  const inTurn = serialQueue();
  let idle: NodeJS.Timeout[] = [];
  /** The run whose output the open problem holds. */
  let held: { key: string; generation: number; trial: Trial } | undefined;

  /** Gives `work` the open problem to itself, and passes a cancel on to the addon. */
  const exclusively = <Result>(
    signal: AbortSignal,
    work: (workbench: Workbench) => Promise<Result>,
  ) =>
    inTurn(async () => {
      const workbench = await opening;
      const cancel = () => workbench.addon.setCancelled(true);
      idle.forEach(clearTimeout);
      signal.addEventListener('abort', cancel);
      try {
        return await work(workbench).catch(rethrowExplained);
      } finally {
        signal.removeEventListener('abort', cancel);
        workbench.addon.setCancelled(false);
        idle = [
          setTimeout(() => void inTurn(() => workbench.close()), IDLE_RELEASE_MS).unref(),
          setTimeout(() => void inTurn(() => workbench.pictures.forget()), IDLE_FORGET_MS).unref(),
          setTimeout(() => void inTurn(() => workbench.programs.forget()), IDLE_FORGET_MS).unref(),
        ];
      }
    });

  /** From the run's kept output. One that was too large to keep, or is older, is done once more. */
  async function tileOf(
    workbench: Workbench,
    job: Job,
    window: Window,
    signal: AbortSignal,
  ): Promise<Tile> {
    const key = JSON.stringify(job);
    if (held?.key === key && held.generation === workbench.generation)
      return held.trial.tile(window);
    held = undefined;
    await workbench.close();
    const {
      target,
      freeMemory,
      plans: [plan],
    } = await workbench.plan(job, signal);
    signal.throwIfAborted();
    if (!plan || !isRunnable(plan))
      throw new InputError(plan?.run.findings[0]?.message ?? 'There is nothing to run.');
    const spec = await workbench.loadable(job, plan.run, signal);
    const kept = await workbench.pictures.tile(spec, target.ordinal, window);
    if (kept) return kept;

    await workbench.open([plan.run], target);
    const trial = await checkedAgain(workbench, job, plan, signal);
    await workbench.pictures.startAfresh(
      freeMemory.host - demandOf(plan.footprint, freeMemory.isShared).host,
    );
    await workbench.pictures.keep(trial, target.ordinal);
    const keptNow = await workbench.pictures.tile(spec, target.ordinal, window);
    if (keptNow) return keptNow;
    held = { key, generation: workbench.generation, trial };
    return trial.tile(window);
  }

  return {
    hello: () => Promise.resolve(greetingFor(engineCalls)),
    describe: async () => (await opening).facilities,
    sources: async () => (await opening).addon.sources(),

    async plan({ server, ...job }, { signal }) {
      const { target, plans } = await (
        await opening
      )
        .plan(job, signal, server)
        .catch(rethrowExplained);
      signal.throwIfAborted();
      return { machine: target.machine, plans };
    },

    async compile(job, { signal }) {
      const workbench = await opening;
      if (isSolution(job.request.kernel?.source ?? '')) {
        const spec = { params: job.request.params, ranOn: 'replay' } as const;
        return {
          architecture: '',
          diagnostics: (await workbench.solutionOutcome(job, spec, signal)).findings.map(
            diagnosticOf,
          ),
        };
      }
      const { architecture, diagnostics, compiled, noReplay } = await workbench
        .compile(job, { variant: CUSTOM, params: job.request.params }, signal)
        .catch(rethrowExplained);
      return { architecture, diagnostics, compiled, noReplay };
    },

    check: (job, { signal, emit }) =>
      exclusively(signal, async (workbench) => {
        const { machine, ordinal = 0 } = chooseTarget(workbench.facilities, job.options.device);
        const card = machine.gpu && { gpu: machine.gpu, ordinal };
        await workbench.close();
        return {
          machine,
          ...(await workbench.programs.check(job, card, signal, (label) => emit({ label }))),
        };
      }),

    checkOnGpu: ({ replayed, ...job }, { signal }) =>
      exclusively(signal, async (workbench) => {
        const { machine, ordinal = 0 } = chooseTarget(workbench.facilities, job.options.device);
        if (!machine.gpu || !job.options.trustProgram) return { machine, run: replayed };
        await workbench.close();
        const card = { gpu: machine.gpu, ordinal };
        return { machine, run: await withRunOnGpu(replayed, job, card, signal) };
      }),

    bufferTile: ({ buffer, launch, layout, window, ...job }, { signal }) =>
      exclusively(signal, async ({ programs }) =>
        packTile(await programs.tile(job, { buffer, launch }, layout, window, signal)),
      ),

    answer: (job, { signal }) =>
      exclusively(signal, async (workbench) => {
        const { target, plans } = await workbench.plan(job, signal);
        const [plan] = plans;
        if (!plan || !isRunnable(plan))
          throw new InputError(plan?.run.findings[0]?.message ?? 'There is nothing to run.');
        await workbench.open([plan.run], target);
        await workbench.requireReference(job, signal);
        return Buffer.from(await workbench.addon.answer()).toString('base64');
      }),

    tile: ({ window, ...job }, { signal }) =>
      exclusively(signal, async (workbench) => {
        signal.throwIfAborted();
        try {
          return packTile(await tileOf(workbench, job, window, signal));
        } catch (error) {
          // The answer goes out first. The host then starts another engine.
          if (isSticky(error)) setImmediate(() => process.kill(process.pid, 'SIGKILL'));
          throw error;
        }
      }),

    searchHazards: (job, { signal }) =>
      exclusively(signal, (workbench) => searchHazards(workbench, job, signal)),

    run: ({ only, searches, ...job }, { signal, emit }) =>
      exclusively(signal, async (workbench) => {
        await Promise.all([workbench.close(), workbench.pictures.forget()]);
        const { target, freeMemory, plans: own } = await workbench.plan(job, signal);
        const plans = own.map((plan) => withHazardSearch(plan, searches));
        emit({ type: 'planned', machine: target.machine, runs: plans.map(({ run }) => run) });

        const todo = plans
          .map((plan, index) => ({ ...plan, index }))
          .filter((plan) => only?.includes(plan.index) ?? true);
        const demands = todo
          .filter(isRunnable)
          .map(({ footprint }) => demandOf(footprint, freeMemory.isShared).host);
        await workbench.pictures.startAfresh(freeMemory.host - Math.max(0, ...demands));
        const reporter = new Reporter(emit, todo.filter(isRunnable).length);
        const runner = new Runner(workbench, job, target, reporter, signal);
        try {
          // What could run before a restart may be refused after it.
          for (const plan of only ? todo : [])
            if (!isRunnable(plan)) reporter.finish(plan.index, plan.run);
          for (const batch of batchesOf(todo.filter(isRunnable), freeMemory))
            await runner.runBatch(batch);
        } catch (error) {
          if (mayHaveResetGpu(error, target.machine.gpu)) {
            for (const { index, run } of todo.filter(isRunnable))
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
      }),
  };
}
