/** One request on a server's engines. Whatever an engine had not finished when it was lost is done again. */
import { sum } from '#common/base/collections';
import { chooseTarget } from '#common/planning/availability';
import { sharesOf, whyNotAlike } from '#common/planning/spreading';
import type { RunEvent, RunOrder } from '#common/protocol/engine';
import type { Context } from '#common/protocol/rpc';
import { advance, type Session } from '#common/protocol/session';
import { runJob } from '../supervising/run-job';
import { EngineLost } from '../supervising/supervisor';
import type { RemoteEngine } from './engine-pool';
import type { ServerLink } from './server-link';

/** So many engines in a row may be lost without finishing a run, as under too short a time limit. */
const MOST_FRUITLESS_TRIES = 3;

export class SpreadRun {
  session: Session | undefined;
  /** How many runs' worth of each share is done. */
  private readonly progress = new Map<number[] | undefined, number>();
  private total = 1;
  private readonly finished = new Set<number>();

  constructor(
    private readonly link: Pick<ServerLink, 'pool' | 'mostEngines'>,
    private readonly order: RunOrder,
    private readonly context: Context<RunEvent>,
  ) {}

  /** If this throws, `session` still has the runs that were finished. */
  async run(): Promise<void> {
    const { mostEngines } = this.link;
    if (mostEngines === 1 || !this.order.request.sweep) return this.seeThrough(undefined);
    // An empty share only plans.
    await this.seeThrough([]);
    const { snapshot, pending = [] } = this.session ?? {};
    this.total = pending.length;
    const shares = sharesOf(snapshot?.runs ?? [], pending, mostEngines);
    const outcomes = await Promise.allSettled(shares.map((share) => this.seeThrough(share)));
    for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
  }

  /** Without a `share`, it is the whole request. */
  private async seeThrough(share: number[] | undefined): Promise<void> {
    const remaining = () =>
      this.session?.pending.filter((index) => share?.includes(index) ?? true) ?? share;
    const countFinished = () =>
      share?.filter((index) => this.finished.has(index)).length ?? this.finished.size;
    for (let fruitless = 1; ; fruitless++) {
      const [todo, before] = [remaining(), countFinished()];
      try {
        const { signal } = this.context;
        return await this.link.pool.use(signal, (engine) => this.runOn(engine, share, todo));
      } catch (error) {
        if (!(error instanceof EngineLost) || this.context.signal.aborted) throw error;
        if (this.session && remaining()?.length === 0) return;
        if (countFinished() > before) fruitless = 0;
        if (fruitless >= MOST_FRUITLESS_TRIES) throw error;
      }
    }
  }

  private async runOn(
    engine: RemoteEngine,
    share: number[] | undefined,
    only: number[] | undefined,
  ): Promise<void> {
    const { order, context, session } = this;
    const { machine } = chooseTarget(engine.facilities, order.options.device);
    const unlike = session && whyNotAlike(session.snapshot.machine, machine, session.snapshot.runs);
    if (unlike) {
      engine.giveBack();
      throw new EngineLost(unlike);
    }
    const emit = (event: RunEvent) => this.follow(event, share);
    await runJob(engine.supervisor, { ...order, only }, { signal: context.signal, emit });
  }

  private follow(event: RunEvent, share: number[] | undefined): void {
    this.session = advance(this.session, event, this.order.request);
    if (event.type === 'run' && event.final) this.finished.add(event.index);
    if (event.type !== 'progress') return this.context.emit(event);
    const done = event.share * (share?.length ?? 1);
    this.progress.set(share, Math.max(done, this.progress.get(share) ?? 0));
    this.context.emit({ ...event, share: this.shareDone() });
  }

  private shareDone(): number {
    return sum([...this.progress.values()]) / (this.total || 1);
  }
}
