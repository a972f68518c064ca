import { InputError } from '#common/base/errors';
import { packTile, type Tile, type Window } from '#common/model/tile';
import { withHazardSearch } from '#common/planning/hazard-search';
import { demandOf } from '#common/planning/memory';
import { isEmulated } from '#common/planning/own-kernel';
import { isRunnable, type Plan } from '#common/planning/plan';
import { engineCalls } from '#common/protocol/engine';
import { greetingFor } from '#common/protocol/handshake';
import type { Job } from '#common/model/request-schema';
import type { Handlers } from '#common/protocol/rpc';
import { cutShort } from '#common/model/run';
import { serialQueue } from '#common/base/queue';
import { batchesOf } from './batches';
import type { Bench } from './bench';
import { checkRun } from './checking';
import { AFTER_GPU_RESET, explained, isSticky, mayHaveResetGpu } from './faults';
import { searchHazards } from './hazard-search';
import { withRunOnGpu } from './programs/on-gpu';
import { Replayer } from './replayer';
import { Reporter } from './reporter';
import { Runner } from './runner';
import { Trial } from './trial';
import { CUSTOM } from '#common/model/source/own-kernel';
import { chooseTarget } from '#common/planning/availability';
import { diagnosticOf } from '#common/compiling/programs/solution-program';
import { isSolution } from '#common/model/source/solution';
import { judgeSolve } from './solver';

/** A problem stays open between heatmap tiles, but an idle app should not sit on gigabytes. */
const IDLE_RELEASE_MS = 60_000;
/** Kept pictures take no room on the GPU, and someone may look for a while before zooming. */
const IDLE_FORGET_MS = 15 * 60_000;

/** Afterwards the open problem holds the run's output. */
async function checkedAgain(
  bench: Bench,
  job: Job,
  plan: Plan,
  signal: AbortSignal,
): Promise<Trial> {
  if (plan.isSolution) {
    const target = chooseTarget(bench.facilities, job.options.device);
    const { trial } = await judgeSolve(
      bench,
      { ...job, options: { ...job.options, untimed: true } },
      plan.run,
      target,
      signal,
    );
    if (!trial) throw new InputError('solve did not run to its end, so it has no output.');
    return trial;
  }
  if (isEmulated(plan.run)) {
    const replayer = await Replayer.prepare(bench, job, plan, signal);
    const { trial } = (await replayer?.judge(plan)) ?? {};
    if (!trial) throw new InputError('The replay did not run to its end, so it has no output.');
    return trial;
  }
  const trial = await Trial.prepare(bench, job, plan.run, signal);
  await checkRun(trial);
  return trial;
}

export function engineHandlers(opening: Promise<Bench>): Handlers<typeof engineCalls> {
  const inTurn = serialQueue();
  let idle: NodeJS.Timeout[] = [];
  /** The run whose output the open problem holds. */
  let held: { key: string; generation: number; trial: Trial } | undefined;

  /** Gives `work` the open problem to itself, and passes a cancel on to the addon. */
  const exclusively = <Result>(signal: AbortSignal, work: (bench: Bench) => Promise<Result>) =>
    inTurn(async () => {
      const bench = await opening;
      const cancel = () => bench.addon.setCancelled(true);
      idle.forEach(clearTimeout);
      signal.addEventListener('abort', cancel);
      try {
        return await work(bench).catch(explained);
      } finally {
        signal.removeEventListener('abort', cancel);
        bench.addon.setCancelled(false);
        idle = [
          setTimeout(() => void inTurn(() => bench.close()), IDLE_RELEASE_MS).unref(),
          setTimeout(() => void inTurn(() => bench.pictures.forget()), IDLE_FORGET_MS).unref(),
          setTimeout(() => void inTurn(() => bench.programs.forget()), IDLE_FORGET_MS).unref(),
        ];
      }
    });

  /** From the run's kept output. One that was too large to keep, or is older, is done once more. */
  async function tileOf(
    bench: Bench,
    job: Job,
    window: Window,
    signal: AbortSignal,
  ): Promise<Tile> {
    const key = JSON.stringify(job);
    if (held?.key === key && held.generation === bench.generation) return held.trial.tile(window);
    held = undefined;
    await bench.close();
    const {
      target,
      room,
      plans: [plan],
    } = await bench.plan(job, signal);
    signal.throwIfAborted();
    if (!plan || !isRunnable(plan))
      throw new InputError(plan?.run.findings[0]?.message ?? 'There is nothing to run.');
    const spec = await bench.loadable(job, plan.run, signal);
    const kept = await bench.pictures.tile(spec, target.ordinal, window);
    if (kept) return kept;

    await bench.open([plan.run], target);
    const trial = await checkedAgain(bench, job, plan, signal);
    await bench.pictures.makeRoom(room.host - demandOf(plan.footprint, room.isShared).host);
    await bench.pictures.keep(trial, target.ordinal);
    const keptNow = await bench.pictures.tile(spec, target.ordinal, window);
    if (keptNow) return keptNow;
    held = { key, generation: bench.generation, trial };
    return trial.tile(window);
  }

  return {
    hello: () => Promise.resolve(greetingFor(engineCalls)),
    describe: async () => (await opening).facilities,
    sources: async () => (await opening).addon.sources(),

    async plan({ server, ...job }, { signal }) {
      const { target, plans } = await (await opening).plan(job, signal, server).catch(explained);
      signal.throwIfAborted();
      return { machine: target.machine, plans };
    },

    async compile(job, { signal }) {
      const bench = await opening;
      if (isSolution(job.request.kernel?.source ?? '')) {
        const spec = { params: job.request.params, ranOn: 'replay' } as const;
        return {
          architecture: '',
          diagnostics: (await bench.solutionOutcome(job, spec, signal)).findings.map(diagnosticOf),
        };
      }
      const { architecture, diagnostics, compiled, noReplay } = await bench
        .compile(job, { variant: CUSTOM, params: job.request.params }, signal)
        .catch(explained);
      return { architecture, diagnostics, compiled, noReplay };
    },

    check: (job, { signal, emit }) =>
      exclusively(signal, async (bench) => {
        const { machine, ordinal = 0 } = chooseTarget(bench.facilities, job.options.device);
        const card = machine.gpu && { gpu: machine.gpu, ordinal };
        await bench.close();
        return {
          machine,
          ...(await bench.programs.check(job, card, signal, (label) => emit({ label }))),
        };
      }),

    checkOnGpu: ({ replayed, ...job }, { signal }) =>
      exclusively(signal, async (bench) => {
        const { machine, ordinal = 0 } = chooseTarget(bench.facilities, job.options.device);
        if (!machine.gpu || !job.options.trustProgram) return { machine, run: replayed };
        await bench.close();
        const card = { gpu: machine.gpu, ordinal };
        return { machine, run: await withRunOnGpu(replayed, job, card, signal) };
      }),

    bufferTile: ({ buffer, launch, layout, window, ...job }, { signal }) =>
      exclusively(signal, async ({ programs }) =>
        packTile(await programs.tile(job, { buffer, launch }, layout, window, signal)),
      ),

    answer: (job, { signal }) =>
      exclusively(signal, async (bench) => {
        const { target, plans } = await bench.plan(job, signal);
        const [plan] = plans;
        if (!plan || !isRunnable(plan))
          throw new InputError(plan?.run.findings[0]?.message ?? 'There is nothing to run.');
        await bench.open([plan.run], target);
        await bench.requireReference(job, signal);
        return Buffer.from(await bench.addon.answer()).toString('base64');
      }),

    tile: ({ window, ...job }, { signal }) =>
      exclusively(signal, async (bench) => {
        signal.throwIfAborted();
        try {
          return packTile(await tileOf(bench, job, window, signal));
        } catch (error) {
          // The answer goes out first. The host then starts another engine.
          if (isSticky(error)) setImmediate(() => process.kill(process.pid, 'SIGKILL'));
          throw error;
        }
      }),

    searchHazards: (job, { signal }) =>
      exclusively(signal, (bench) => searchHazards(bench, job, signal)),

    run: ({ only, searches, ...job }, { signal, emit }) =>
      exclusively(signal, async (bench) => {
        await Promise.all([bench.close(), bench.pictures.forget()]);
        const { target, room, plans: own } = await bench.plan(job, signal);
        const plans = own.map((plan) => withHazardSearch(plan, searches));
        emit({ type: 'planned', machine: target.machine, runs: plans.map(({ run }) => run) });

        const todo = plans
          .map((plan, index) => ({ ...plan, index }))
          .filter((plan) => only?.includes(plan.index) ?? true);
        const demands = todo
          .filter(isRunnable)
          .map(({ footprint }) => demandOf(footprint, room.isShared).host);
        await bench.pictures.makeRoom(room.host - Math.max(0, ...demands));
        const reporter = new Reporter(emit, todo.filter(isRunnable).length);
        const runner = new Runner(bench, job, target, reporter, signal);
        try {
          // What could run before a restart may be refused after it.
          for (const plan of only ? todo : [])
            if (!isRunnable(plan)) reporter.finish(plan.index, plan.run);
          for (const batch of batchesOf(todo.filter(isRunnable), room))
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
        await bench.close();
        return { poisoned: false };
      }),
  };
}
