/** A server does what needs its GPU. Compiling for errors, and the emulator, stay on this computer. */
import { setMaxListeners } from 'node:events';
import { InputError, messageOf } from '#common/base/errors';
import type { Facilities } from '#common/model/machine';
import type { Job } from '#common/model/request-schema';
import { type Finding } from '#common/model/run';
import { isWaiting, SERVER_LOST } from '#common/model/server';
import { carriesCode } from '#common/model/variants';
import { chooseTarget, whyNoCompiler } from '#common/planning/availability';
import type { RunEvent } from '#common/protocol/engine';
import { Disconnected, type Context } from '#common/protocol/rpc';
import { advance, settle, type Session } from '#common/protocol/session';
import type { Engines, LocalEngines } from '../supervising/engines';
import type { ServerLink } from './server-link';
import { SpreadRun } from './spread-run';

/** It goes into a snapshot, so it says nothing that could name the server. */
const UNFINISHED: Finding = {
  code: SERVER_LOST,
  severity: 'warning',
  message: 'The server was lost before this run was done.',
};

const hasOwnKernel = ({ request, options }: Job): boolean =>
  carriesCode(request) && options.trustKernel === true;

/** A server that could neither launch nor replay the user's kernel leaves it to this computer. */
const staysHere = (job: Job, server: Facilities): boolean =>
  hasOwnKernel(job) && !server.clang && !chooseTarget(server, job.options.device).machine.gpu;

const onThisCpu = <Given extends { options: { device: string } }>(job: Given): Given => ({
  ...job,
  options: { ...job.options, device: 'cpu' },
});

export class RemoteEngines implements Engines {
  constructor(
    private readonly local: LocalEngines,
    readonly link: ServerLink,
    /** Calls a watcher now and whenever the link's state changes, until the answer is called. */
    private readonly watch: (watcher: () => void) => () => void,
  ) {}

  /** It fails if the server is gone for good, so that nobody takes that for a kernel's fault. */
  async describe({ signal }: Pick<Context<never>, 'signal'>): Promise<Facilities> {
    if (this.link.isDown) await this.link.pool.use(signal, () => Promise.resolve());
    const [server, here] = await Promise.all([this.facilities(signal), this.local.describe()]);
    return { ...server, clang: here.clang ?? server.clang };
  }

  /** A preview never takes a Slurm job, nor waits for a login. */
  plan: Engines['plan'] = async (job, context = {}) => {
    const server = await this.facilities(context.signal ?? new AbortController().signal);
    if (staysHere(job, server)) return this.local.plan(onThisCpu(job), context);
    const isForHere = hasOwnKernel(job) && !whyNoCompiler(await this.local.describe());
    const [held] = this.link.pool.engines;
    try {
      if (held && !isForHere) return await (await held.supervisor.engine()).plan(job, context);
    } catch (error) {
      if (!(error instanceof Disconnected) && !held?.lost.aborted) throw error;
    }
    return this.local.plan({ ...job, server }, context);
  };

  compile: Engines['compile'] = (job, context) => this.local.compile(onThisCpu(job), context);

  /** The replay is this computer's. A server with a GPU then runs the program for real. */
  check: Engines['check'] = async (job, { signal = new AbortController().signal, emit } = {}) => {
    const here = await this.local.check(onThisCpu(job), { signal, emit });
    if (job.options.device === 'cpu' || !job.options.trustProgram) return here;
    // The heatmaps are most of its bytes, and the server adds nothing to them.
    const { buffers } = here.run.program;
    const replayed = { ...here.run, program: { ...here.run.program, buffers: [] } };
    try {
      emit?.({ label: 'Building and running on the server' });
      const { machine, run } = await this.link.pool.use(signal, async ({ supervisor }) =>
        (await supervisor.engine()).checkOnGpu({ ...job, replayed }, { signal }),
      );
      if (!machine.gpu) return here;
      return { ...here, machine, run: { ...run, program: { ...run.program, buffers } } };
    } catch (error) {
      if (signal.aborted) return here;
      throw error;
    }
  };

  tile: Engines['tile'] = async (input, { signal = new AbortController().signal } = {}) =>
    staysHere(input, await this.facilities(signal))
      ? this.local.tile(onThisCpu(input), { signal })
      : this.link.pool.use(signal, async ({ supervisor }) =>
          (await supervisor.engine()).tile(input, { signal }),
        );

  run: Engines['run'] = async (job, context) => {
    const { signal, emit } = context;
    // Every share of a sweep listens to it.
    setMaxListeners(0, signal);
    let early: RunEvent | undefined;
    const reportWaiting = () => {
      const { state } = this.link;
      if (!isWaiting(state)) return;
      const label = [state.setback, state.message].filter(Boolean).join(' ');
      emit({ type: 'progress', share: state.share ?? 0, label, active: [] });
      // A login is short, and may have a question on the screen.
      if (!early || state.phase === 'connecting' || spread?.session) return;
      emit(early);
      early = undefined;
    };
    let found: Session | undefined;
    let spread: SpreadRun | undefined;
    const unwatch = this.watch(reportWaiting);
    try {
      // The login and the queue go on while this computer replays.
      const reaching = this.facilities(signal);
      reaching.catch(() => undefined);
      const search = await this.searchHazards(job, signal);
      if (search) {
        const { machine, runs } = search;
        early = { type: 'planned', machine, runs, provisional: true };
        found = advance(undefined, early, job.request);
        reportWaiting();
      }
      if (staysHere(job, await reaching)) return await this.local.run(onThisCpu(job), context);
      spread = new SpreadRun(this.link, { ...job, searches: search?.searches }, context);
      await spread.run();
      if (!spread.session) throw new Error('The engine planned nothing.');
      return { snapshot: settle(spread.session) };
    } catch (error) {
      const session = spread?.session ?? (signal.aborted ? found : undefined);
      if (session && signal.aborted) return { snapshot: settle(session) };
      if (signal.aborted)
        throw new Error('The run was cancelled before it reached the server.', { cause: error });
      if (!session || error instanceof InputError) throw error;
      const warning = `${messageOf(error)} The runs that were finished have been kept.`;
      return { snapshot: settle(session, UNFINISHED), warning };
    } finally {
      unwatch();
    }
  };

  /** It logs in again if the connection was lost. */
  async reset(): Promise<void> {
    const { pool, state } = this.link;
    const supervisors = pool.engines.map(({ supervisor }) => supervisor);
    for (const supervisor of supervisors) supervisor.restart();
    await Promise.all([this.local.reset(), ...supervisors.map((each) => each.engine())]);
    if (state.phase === 'lost')
      await pool.use(new AbortController().signal, () => Promise.resolve());
  }

  private async facilities(signal: AbortSignal): Promise<Facilities> {
    const { link } = this;
    return (
      link.facilities ?? link.pool.use(signal, ({ facilities }) => Promise.resolve(facilities))
    );
  }

  private async searchHazards(job: Job, signal: AbortSignal) {
    if (!hasOwnKernel(job)) return undefined;
    const { local, link } = this;
    // Without a GPU there, the whole run is a replay already.
    if (link.facilities && !chooseTarget(link.facilities, job.options.device).machine.gpu)
      return undefined;
    return local.inTurn(() => local.ask((engine) => engine.searchHazards(job, { signal })));
  }
}
