/** Where requests are carried out: on this computer, or on a server. */
import { serialQueue } from '#common/base/queue';
import type { Facilities } from '#common/model/machine';
import type { Job } from '#common/model/request-schema';
import type { RunEvent } from '#common/protocol/engine';
import type { Outcome } from '#common/protocol/lab';
import { Disconnected, type Context } from '#common/protocol/rpc';
import { runJob } from './run-job';
import type { Engine, Supervisor } from './supervisor';

export interface Engines extends Pick<Engine, 'plan' | 'compile' | 'tile' | 'check'> {
  describe(context: Pick<Context<never>, 'signal'>): Promise<Facilities>;
  /** It may be called many times at once. Each request waits for an engine to have to itself. */
  run(job: Job, context: Context<RunEvent>): Promise<Pick<Outcome, 'snapshot' | 'warning'>>;
  /** Frees all that the engines hold. */
  reset(): Promise<void>;
}

export class LocalEngines implements Engines {
  /** Two requests at once would spoil each other's times. */
  readonly inTurn = serialQueue();

  constructor(readonly supervisor: Supervisor) {}

  /** A question may be waiting behind the run that kills the engine. The next one gets it then. */
  async ask<Answer>(question: (engine: Engine) => Promise<Answer>): Promise<Answer> {
    try {
      return await question(await this.supervisor.engine());
    } catch (error) {
      if (!(error instanceof Disconnected)) throw error;
      return question(await this.supervisor.engine());
    }
  }

  describe = () => this.ask((engine) => engine.describe());
  plan: Engines['plan'] = (job, context) => this.ask((engine) => engine.plan(job, context));
  compile: Engines['compile'] = (job, context) =>
    this.ask((engine) => engine.compile(job, context));

  tile: Engines['tile'] = (input, context) =>
    this.inTurn(async () => (await this.supervisor.engine()).tile(input, context));

  check: Engines['check'] = (job, context) =>
    this.inTurn(async () => (await this.supervisor.engine()).check(job, context));

  run: Engines['run'] = async (job, context) => ({
    snapshot: await this.inTurn(() => runJob(this.supervisor, job, context)),
  });

  async reset(): Promise<void> {
    this.supervisor.restart();
    await this.supervisor.engine();
  }
}
