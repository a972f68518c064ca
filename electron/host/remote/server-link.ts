/** One login to one server, and the engines that are started through it. It logs in again when it has to. */
import { messageOf } from '#common/base/errors';
import { adviceOnServer, describeQueue } from '#common/explaining/server-faults';
import type { Facilities } from '#common/model/machine';
import { srunFlagsIn, type Server, type ServerState } from '#common/model/server';
import { EngineLost, Supervisor } from '../supervising/supervisor';
import { checkedEngine } from './checked-engine';
import { EnginePool, type RemoteEngine } from './engine-pool';
import { logIn, type LoginSetting } from './login';
import type { Relay } from './relay';
import { idleSeconds } from './settings';

export type LinkState = Omit<ServerState, 'isInUse' | 'question'>;

const GIVEN_BACK = 'The engine on the server was given back.';
const CLOSED = 'The connection to the server was closed.';

export class ServerLink {
  readonly pool: EnginePool;
  /** Two engines on one GPU would spoil each other's times, so only Slurm gives more than one. */
  readonly mostEngines: number;
  /** Of the latest engine to start. */
  facilities: Facilities | undefined;
  /** It has a `stop` while it is still being made. */
  private login: { relay: Promise<Relay>; stop?: AbortController } | undefined;
  /** What the engines that are being started wait for. */
  private step: LinkState = { phase: 'connecting' };
  /** Why there is no engine, if that is by a fault. */
  private fault: string | undefined;
  private isClosed = false;

  constructor(
    private readonly server: Server,
    private readonly setting: LoginSetting,
    private readonly onChange: () => void,
  ) {
    const usesSlurm = server.srun !== undefined;
    this.mostEngines = usesSlurm ? (server.jobs ?? 1) : 1;
    this.pool = new EnginePool({
      most: this.mostEngines,
      idleMs: usesSlurm ? 1000 * idleSeconds(setting.env) : undefined,
      open: (signal) => this.openEngine(signal),
      onChange: () => {
        // A login that nobody waits for any more must not go on asking for a password.
        if (!this.pool.isOpening && this.pool.engines.length === 0) this.stopLoggingIn();
        onChange();
      },
    });
  }

  get state(): LinkState {
    const { facilities, pool, server, fault } = this;
    const advice = facilities && adviceOnServer(facilities, server.srun !== undefined);
    if (pool.engines.length > 0) return { phase: 'ready', advice };
    if (pool.isOpening) return { ...this.step, setback: fault };
    return fault && !this.login ? { phase: 'lost', message: fault } : { phase: 'idle', advice };
  }

  /** Whether the last engine was lost or did not start, and there is no other. */
  get isDown(): boolean {
    return this.fault !== undefined && this.pool.engines.length === 0;
  }

  /** Waits until the server has ended all that it started for us. */
  async close(): Promise<void> {
    const { login } = this;
    this.isClosed = true;
    this.pool.clear(new Error(CLOSED));
    const relay = await login?.relay.catch(() => undefined);
    relay?.close(CLOSED);
    await relay?.ended;
  }

  private stopLoggingIn(): void {
    if (!this.login?.stop) return;
    this.login.stop.abort();
    this.login = undefined;
  }

  private report(step: LinkState): void {
    this.step = step;
    this.onChange();
  }

  private loggedIn(): Promise<Relay> {
    if (this.isClosed) throw new Error(CLOSED);
    if (this.login) return this.login.relay;
    const stop = new AbortController();
    const message = 'Setting up the server, which happens only once';
    const onInstalling = (share: number) =>
      this.report({ phase: 'installing', message, share: Math.floor(100 * share) / 100 });
    const relay = logIn(this.server, this.setting, onInstalling, stop.signal);
    this.login = { relay, stop };
    relay.then(
      (made) => {
        if (stop.signal.aborted) return made.close(CLOSED);
        this.login = { relay };
        made.lost.addEventListener('abort', () => {
          [this.login, this.fault] = [undefined, String(made.lost.reason)];
          this.onChange();
        });
      },
      () => stop.signal.aborted || (this.login = undefined),
    );
    this.report({ phase: 'connecting', message: 'Connecting to the server' });
    return relay;
  }

  private async openEngine(signal: AbortSignal): Promise<RemoteEngine> {
    try {
      const login = await this.loggedIn();
      signal.throwIfAborted();
      const job = await this.jobThrough(login, signal);
      const engine = await this.engineOn(job ?? login, job !== undefined);
      [this.facilities, this.fault] = [engine.facilities, undefined];
      return engine;
    } catch (error) {
      if (!signal.aborted) this.fault = messageOf(error);
      throw error;
    }
  }

  private async jobThrough(login: Relay, signal: AbortSignal): Promise<Relay | undefined> {
    const { srun } = this.server;
    if (srun === undefined) return undefined;
    const onQueued = (reason: string) =>
      this.report({ phase: 'queued', message: describeQueue(reason) });
    this.report({ phase: 'connecting', message: 'Asking Slurm for a job' });
    return login.startJob(srunFlagsIn(srun), onQueued, signal);
  }

  private async engineOn(relay: Relay, isJob: boolean): Promise<RemoteEngine> {
    this.report({ phase: 'connecting', message: 'Starting the engine on the server' });
    const supervisor = new Supervisor(() => relay.startEngine(), checkedEngine);
    const life = new AbortController();
    function end(cause: string): void {
      relay.lost.removeEventListener('abort', onLost);
      supervisor.abandon(new EngineLost(cause));
      life.abort(new EngineLost(cause));
      if (isJob) relay.close(cause);
    }
    const onLost = () => end((this.fault = String(relay.lost.reason)));
    relay.lost.addEventListener('abort', onLost);
    try {
      const facilities = await (await supervisor.engine()).describe();
      return { supervisor, facilities, lost: life.signal, giveBack: () => end(GIVEN_BACK) };
    } catch (error) {
      end(GIVEN_BACK);
      throw error;
    }
  }
}
