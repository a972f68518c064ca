/** Which server requests go to, if any, and how the link to it stands. */
import { readFile } from 'node:fs/promises';
import { sameJson } from '#common/base/collections';
import {
  checkServer,
  NO_SERVER,
  type LoginQuestion,
  type Server,
  type ServerState,
} from '#common/model/server';
import { LocalEngines, type Engines } from '../supervising/engines';
import type { Supervisor } from '../supervising/supervisor';
import type { Asker } from './askpass';
import { RemoteEngines } from './remote-engines';
import { findServerEngine } from './server-engine';
import { ServerLink } from './server-link';

export interface ServersSetting {
  /** The folder of the bundles. */
  app: string;
  env: NodeJS.ProcessEnv;
  /** Whether the questions of `ssh` become part of the state, and not go to the terminal. */
  relaysQuestions?: boolean;
}

export class Servers {
  readonly local: LocalEngines;
  private remote: RemoteEngines | undefined;
  private isInUse = false;
  private asking: { question: LoginQuestion; resolve: (answer: string) => void } | undefined;
  private lastQuestion = 0;
  private told: ServerState = NO_SERVER;
  private readonly watchers = new Set<(state: ServerState) => void>();

  constructor(
    supervisor: Supervisor,
    private readonly setting: ServersSetting,
  ) {
    this.local = new LocalEngines(supervisor);
  }

  get engines(): Engines {
    return this.isInUse && this.remote ? this.remote : this.local;
  }

  watch(watcher: (state: ServerState) => void): () => void {
    this.watchers.add(watcher);
    watcher(this.told);
    return () => this.watchers.delete(watcher);
  }

  /** Requests go there from now on. The first of them logs in. */
  use(server: Server): void {
    this.choose(server);
    this.isInUse = true;
  }

  /** Requests stay on this computer until the server has an engine ready. */
  async connect(server: Server, signal: AbortSignal): Promise<void> {
    const remote = this.choose(server);
    try {
      await remote.describe({ signal });
      this.isInUse = this.remote === remote;
      this.announce();
    } catch (error) {
      if (this.remote === remote) await this.disconnect();
      throw error;
    }
  }

  async disconnect(): Promise<void> {
    const { remote } = this;
    [this.remote, this.isInUse, this.asking] = [undefined, false, undefined];
    this.announce();
    await remote?.link.close();
  }

  /** To give no answer is to give up the login. */
  answer(id: number, answer: string | undefined): void {
    if (this.asking?.question.id !== id) return;
    if (answer === undefined) this.remote?.link.pool.clear(new Error('The login was cancelled.'));
    else this.asking.resolve(answer);
    this.asking = undefined;
    this.announce();
  }

  /** Colab has a Node.js of its own, so a notebook needs only the smaller part of the engine. */
  async notebookEngine(): Promise<string> {
    const engine = await findServerEngine(this.setting.app, this.setting.env);
    return readFile(engine.fileOf('app'), 'base64');
  }

  private choose(server: Server): RemoteEngines {
    checkServer(server);
    void this.disconnect();
    const { app, env, relaysQuestions } = this.setting;
    const ask = relaysQuestions ? this.ask : undefined;
    const link = new ServerLink(server, { app, env, ask }, () => this.announce());
    return (this.remote = new RemoteEngines(this.local, link, (watcher) => this.watch(watcher)));
  }

  private readonly ask: Asker = (asked, signal) =>
    new Promise((resolve) => {
      const question = { ...asked, id: ++this.lastQuestion };
      this.asking = { question, resolve };
      signal.addEventListener('abort', () => this.answer(question.id, ''));
      this.announce();
    });

  private announce(): void {
    const { remote, isInUse, asking } = this;
    const state = remote
      ? { ...remote.link.state, isInUse, question: asking?.question }
      : NO_SERVER;
    if (sameJson(state, this.told)) return;
    this.told = state;
    for (const watcher of this.watchers) watcher(state);
  }
}
