/** The engines that are held on a server, each for one piece of work at a time. Under Slurm, each is a job. */
import type { Facilities } from '#common/model/machine';
import type { Supervisor } from '../supervising/supervisor';

export interface RemoteEngine {
  supervisor: Supervisor;
  facilities: Facilities;
  /** Aborted once the engine's job or connection has gone. */
  lost: AbortSignal;
  giveBack(): void;
}

export interface PoolSetting {
  most: number;
  /** An engine without work is given back after this long, if at all. */
  idleMs?: number;
  open(signal: AbortSignal): Promise<RemoteEngine>;
  onChange(): void;
}

interface Waiter {
  resolve(engine: RemoteEngine): void;
  reject(error: unknown): void;
}

/** A run that replaces another takes over its place in the queue. */
const KEEP_PLACE_MS = 1000;

export class EnginePool {
  private readonly held = new Set<RemoteEngine>();
  /** The last one is the one that was used last, and so has the pictures. */
  private readonly idle = new Map<RemoteEngine, NodeJS.Timeout | undefined>();
  private readonly opening = new Set<AbortController>();
  private waiters: Waiter[] = [];
  /** After a refusal, such as at a limit on jobs, the work makes do with the engines that there are. */
  private isRefused = false;
  private trimming: NodeJS.Timeout | undefined;

  constructor(private readonly setting: PoolSetting) {}

  get engines(): RemoteEngine[] {
    return [...this.held];
  }

  get isOpening(): boolean {
    return this.opening.size > 0;
  }

  /** Gives `work` the first engine to come free, whether an old one or a new one. */
  async use<Result>(
    signal: AbortSignal,
    work: (engine: RemoteEngine) => Promise<Result>,
  ): Promise<Result> {
    const engine = await this.take(signal);
    try {
      return await work(engine);
    } finally {
      this.rest(engine);
    }
  }

  /** Gives back all that it holds, and fails those who wait. */
  clear(error: Error): void {
    clearTimeout(this.trimming);
    for (const waiter of this.waiters.splice(0)) waiter.reject(error);
    this.trim();
    for (const engine of this.held) engine.giveBack();
  }

  private take(signal: AbortSignal): Promise<RemoteEngine> {
    signal.throwIfAborted();
    let leave = (): void => undefined;
    return new Promise<RemoteEngine>((resolve, reject) => {
      const waiter = { resolve, reject };
      leave = () => {
        this.waiters = this.waiters.filter((each) => each !== waiter);
        reject(signal.reason as Error);
        this.match();
      };
      signal.addEventListener('abort', leave);
      this.waiters.push(waiter);
      this.match();
    }).finally(() => signal.removeEventListener('abort', leave));
  }

  private rest(engine: RemoteEngine): void {
    if (!this.held.has(engine)) return;
    const { idleMs } = this.setting;
    this.idle.set(engine, idleMs ? setTimeout(() => engine.giveBack(), idleMs) : undefined);
    this.match();
  }

  private wake(engine: RemoteEngine): void {
    clearTimeout(this.idle.get(engine));
    this.idle.delete(engine);
  }

  private match(): void {
    for (const engine of [...this.idle.keys()].reverse().slice(0, this.waiters.length)) {
      this.wake(engine);
      this.waiters.shift()?.resolve(engine);
    }
    if (this.waiters.length === 0 || this.held.size + this.opening.size === 0)
      this.isRefused = false;
    const wanted = Math.min(this.waiters.length, this.setting.most - this.held.size);
    while (!this.isRefused && this.opening.size < wanted) void this.open();

    clearTimeout(this.trimming);
    if (this.opening.size > this.waiters.length)
      this.trimming = setTimeout(() => this.trim(), KEEP_PLACE_MS);
    this.setting.onChange();
  }

  /** The newest requests stand furthest back in the queue. */
  private trim(): void {
    for (const request of [...this.opening].slice(this.waiters.length)) {
      this.opening.delete(request);
      request.abort();
    }
    this.setting.onChange();
  }

  private async open(): Promise<void> {
    const request = new AbortController();
    this.opening.add(request);
    try {
      const engine = await this.setting.open(request.signal);
      if (!this.opening.delete(request)) return engine.giveBack();
      engine.lost.throwIfAborted();
      this.held.add(engine);
      engine.lost.addEventListener('abort', () => {
        this.held.delete(engine);
        this.wake(engine);
        this.match();
      });
      this.rest(engine);
    } catch (error) {
      if (request.signal.aborted) return;
      this.opening.delete(request);
      this.isRefused = true;
      if (this.held.size + this.opening.size === 0)
        for (const waiter of this.waiters.splice(0)) waiter.reject(error);
      this.match();
    }
  }
}
