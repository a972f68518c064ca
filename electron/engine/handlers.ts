import { packTile } from '#common/model/tile';
import { engineCalls } from '#common/protocol/engine';
import { greetingFor } from '#common/protocol/handshake';
import type { Handlers } from '#common/protocol/rpc';
import { serialQueue } from '#common/base/queue';
import type { Workbench } from './workbench';
import { rethrowExplained, isSticky } from './addon/faults';
import { searchHazards } from './running/hazard-search';
import { withRunOnGpu } from './programs/on-gpu';
import { CUSTOM } from '#common/model/source/own-kernel';
import { chooseTarget } from '#common/planning/availability';
import { diagnosticOf } from '#common/compiling/programs/solution-program';
import { isSolution } from '#common/model/source/solution';
import { planJob, planOneRun, previewForServer } from './running/planning';
import { runRequest } from './running/run-request';
import { solutionOutcome } from './running/solution-build';
import { Tiles } from './running/tiles';

/** A problem stays open between heatmap tiles, but an idle app should not sit on gigabytes. */
const IDLE_RELEASE_MS = 60_000;
/** Kept pictures take no room on the GPU, and someone may look for a while before zooming. */
const IDLE_FORGET_MS = 15 * 60_000;

export function engineHandlers(opening: Promise<Workbench>): Handlers<typeof engineCalls> {
  const inTurn = serialQueue();
  const tiles = new Tiles();
  let idle: NodeJS.Timeout[] = [];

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

  return {
    hello: () => Promise.resolve(greetingFor(engineCalls)),
    describe: async () => (await opening).facilities,
    sources: async () => (await opening).addon.sources(),

    async plan({ server, ...job }, { signal }) {
      const workbench = await opening;
      const planning = server
        ? previewForServer(workbench, job, server, signal)
        : planJob(workbench, job, signal);
      const { target, plans } = await planning.catch(rethrowExplained);
      signal.throwIfAborted();
      return { machine: target.machine, plans };
    },

    async compile(job, { signal }) {
      const workbench = await opening;
      if (isSolution(job.request.kernel?.source ?? '')) {
        const spec = { params: job.request.params, ranOn: 'replay' } as const;
        return {
          architecture: '',
          diagnostics: (await solutionOutcome(workbench, job, spec, signal)).findings.map(
            diagnosticOf,
          ),
        };
      }
      const { architecture, diagnostics, compiled, noReplay } = await workbench.kernels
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
        const { target, plan } = await planOneRun(workbench, job, signal);
        await workbench.open([plan.run], target);
        await workbench.requireReference(job, signal);
        return Buffer.from(await workbench.addon.answer()).toString('base64');
      }),

    tile: ({ window, ...job }, { signal }) =>
      exclusively(signal, async (workbench) => {
        signal.throwIfAborted();
        try {
          return packTile(await tiles.read(workbench, job, window, signal));
        } catch (error) {
          // The answer goes out first. The host then starts another engine.
          if (isSticky(error)) setImmediate(() => process.kill(process.pid, 'SIGKILL'));
          throw error;
        }
      }),

    searchHazards: (job, { signal }) =>
      exclusively(signal, (workbench) => searchHazards(workbench, job, signal)),

    run: (order, context) =>
      exclusively(context.signal, (workbench) => runRequest(workbench, order, context)),
  };
}
