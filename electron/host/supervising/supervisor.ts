/** Owns the engine process: starts it, notices its death, and starts it again. */
import { messageOf } from '#common/base/errors';
import { engineCalls } from '#common/protocol/engine';
import { shakeHands } from '#common/protocol/handshake';
import type { EngineState } from '#common/protocol/lab';
import { connect, type Client, type Port } from '#common/protocol/rpc';

export type Engine = Client<typeof engineCalls>;

/** Its port closes when it exits, for any reason. */
export interface EngineProcess extends Port {
  /** Asks it to exit. */
  end(): void;
  kill(): void;
}

/** The engine has gone with its connection or its Slurm job. No run is to blame, and another engine may do them. */
export class EngineLost extends Error {}

/** How long an engine may take to exit before it is killed. */
const GRACE_MS = 2000;

interface Life {
  process: EngineProcess;
  ready: Promise<Engine>;
  exited: Promise<void>;
}

export class Supervisor {
  private life: Life | undefined;
  private state: EngineState = { phase: 'starting' };
  private readonly watchers = new Set<(state: EngineState) => void>();
  private stopped = false;

  loss: EngineLost | undefined;

  /** `guard` stands between the callers and an engine whose answers are not trusted. */
  constructor(
    private readonly spawn: () => EngineProcess,
    private readonly guard = (engine: Engine): Engine => engine,
  ) {}

  /** Waits until it is ready. One that cannot start is not tried again until `restart`. */
  engine(): Promise<Engine> {
    if (this.stopped) return Promise.reject(this.loss ?? new Error('Warpscope is closing.'));
    return (this.life ??= this.start()).ready;
  }

  watch(watcher: (state: EngineState) => void): () => void {
    this.watchers.add(watcher);
    watcher(this.state);
    return () => this.watchers.delete(watcher);
  }

  /** Kills it, which frees all that it held, and starts another. */
  restart(cause?: string): void {
    const old = this.life;
    this.life = this.stopped ? undefined : this.start(cause);
    old?.process.kill();
  }

  /** Starts no other. From now on, whoever asks for the engine gets `loss`. */
  abandon(loss: EngineLost): void {
    const { life } = this;
    [this.stopped, this.life] = [true, undefined];
    this.loss ??= loss;
    life?.process.kill();
  }

  async stop(): Promise<void> {
    const { life } = this;
    [this.stopped, this.life] = [true, undefined];
    if (!life) return;
    const timer = setTimeout(() => life.process.kill(), GRACE_MS);
    life.process.end();
    await life.exited;
    clearTimeout(timer);
  }

  private start(cause?: string): Life {
    const process = this.spawn();
    const isCurrent = () => this.life?.process === process;
    let onExit = (): void => undefined;
    const exited = new Promise<void>((resolve) => (onExit = resolve));

    const client = connect(engineCalls, {
      send: (message) => process.send(message),
      listen: (onMessage, onClose) =>
        process.listen(onMessage, (how) => {
          // A native crash often reports exit code 0, so any exit that was not asked for is one.
          const story = isCurrent() ? `The engine crashed (${how}).` : 'The engine was reset.';
          if (isCurrent() && this.state.phase === 'ready') this.restart(story);
          onClose(story);
          onExit();
        }),
    });

    const engine = this.guard(client);

    this.announce({ phase: 'starting', cause });
    // An app that is updated while it runs would find the next version's engine on the disk.
    const ready = Promise.all([shakeHands(engine, engineCalls), engine.describe()]).then(
      () => {
        if (isCurrent()) this.announce({ phase: 'ready' });
        return engine;
      },
      (error: unknown) => {
        if (!isCurrent()) return this.engine();
        const problem = `The engine could not start. ${messageOf(error)}`;
        this.announce({ phase: 'broken', cause: problem });
        process.kill();
        throw new Error(problem);
      },
    );
    // Those who ask for the engine get the failure, and until then it is nobody's.
    ready.catch(() => undefined);
    return { process, ready, exited };
  }

  private announce(state: EngineState): void {
    this.state = state;
    for (const watcher of this.watchers) watcher(state);
  }
}
