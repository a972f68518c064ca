/** Everything that a window or a command can ask for, as plain functions. */
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { messageOf } from '#common/base/errors';
import type { Job } from '#common/model/request-schema';
import type { labCalls, Outcome } from '#common/protocol/lab';
import { type Handlers } from '#common/protocol/rpc';
import { readRequest } from '#common/model/request';
import { Gradings } from './library/gradings';
import { History } from './library/history';
import { Presets } from './library/presets';
import { readRecordings } from './library/recordings';
import { SettingsFile } from './library/settings';
import type { Servers } from './remote/servers';
import type { AnySnapshot, ProgramSnapshot } from '#common/files/program-snapshot';
import { snapshotHeader } from '#common/protocol/session';
import { readBuiltInLessons } from './disk/problem-folder';

export type Lab = Handlers<typeof labCalls>;

export interface Folders {
  /** The user's library. */
  home: string;
  /** What comes with Warpscope. */
  assets: string;
}

/** A window or a browser may send anything. From here on, a request is known to be sound. */
const checked = <Given extends Job>(job: Given): Given => ({
  ...job,
  request: readRequest(job.request),
});

export function openLab(servers: Servers, { home, assets }: Folders): Lab {
  const { supervisor } = servers.local;
  const presets = new Presets(path.join(assets, 'problems'), path.join(home, 'presets'));
  const history = new History(path.join(home, 'history'));
  const gradings = new Gradings(path.join(home, 'gradings'));
  const settings = new SettingsFile(home);

  async function outcomeOf<Kind extends AnySnapshot>(
    snapshot: Kind,
    keep: boolean,
  ): Promise<Outcome<Kind>> {
    if (
      !keep ||
      snapshot.runs.every(({ status }) => status === 'cancelled' || status === 'unavailable')
    )
      return { snapshot };
    try {
      return { snapshot, historyId: await history.save(snapshot) };
    } catch (error) {
      return { snapshot, warning: `The run was not kept in the history. ${messageOf(error)}` };
    }
  }

  return {
    describe: (_, context) => servers.engines.describe(context),
    sources: async () => (await supervisor.engine()).sources(),
    plan: async (job, { signal }) => servers.engines.plan(checked(job), { signal }),
    compile: async (job, { signal }) => servers.engines.compile(checked(job), { signal }),
    tile: async (input, { signal }) => servers.engines.tile(checked(input), { signal }),

    answer: async (job, context) => (await supervisor.engine()).answer(checked(job), context),

    async run({ request, options, keep, annotations }, context) {
      const job = checked({ request, options });
      const { snapshot, warning } = await servers.engines.run(job, context);
      return { warning, ...(await outcomeOf({ ...snapshot, ...annotations }, keep)) };
    },

    async check({ keep, annotations, ...job }, context) {
      const { machine, run, files } = await servers.engines.check(job, context);
      const request = { program: job.program };
      const snapshot: ProgramSnapshot = {
        ...snapshotHeader(),
        machine,
        request,
        runs: [run],
        ...annotations,
      };
      return { ...(await outcomeOf(snapshot, keep)), files };
    },
    bufferTile: (input, { signal }) =>
      servers.local.inTurn(async () => (await supervisor.engine()).bufferTile(input, { signal })),

    async watchEngine(_, { signal, emit }) {
      // Whoever watches is waiting for it to be ready, and sees a failure as its state.
      supervisor.engine().catch(() => undefined);
      const unwatch = supervisor.watch(emit);
      await once(signal, 'abort');
      unwatch();
    },

    resetEngine: () => servers.engines.reset(),

    async watchServer(_, { signal, emit }) {
      const unwatch = servers.watch(emit);
      await once(signal, 'abort');
      unwatch();
    },

    listPresets: () => presets.list(),
    savePreset: ({ id, preset }) => presets.save(preset, id),
    deletePreset: (id) => presets.delete(id),

    searchHistory: ({ query, most, ...clock }) => history.search(query, most, clock),
    openHistory: (id) => history.open(id),
    saveHistory: ({ id, snapshot }) => history.save(snapshot, id),
    async annotateHistory({ id, annotations, snapshot }) {
      await history.annotate(id, annotations, snapshot);
      const { title, notes, pinned } = await history.open(id);
      return { title, notes, pinned };
    },
    deleteHistory: (id) => history.delete(id),

    resumeGrading: (id) => gradings.resume(id),
    keepGrading: ({ id, ...step }) => gradings.keep(id, step),
    forgetGrading: (id) => gradings.forget(id),

    recordings: (experiment) => readRecordings(path.join(assets, 'recordings'), experiment),
    lessons: () => readBuiltInLessons(path.join(assets, 'problems')),
    notebookEngine: () => servers.notebookEngine(),
    licences: () => readFile(path.join(assets, 'licences.txt'), 'utf8'),
    loadSettings: () => settings.load(),
    saveSettings: (changes) => settings.save(changes),
    syncSettings: ({ edit }) => settings.edit(edit),
  };
}

/** For calling the lab directly, where there is nothing to cancel or to follow. */
export const UNWATCHED = { signal: new AbortController().signal, emit: (): void => undefined };
