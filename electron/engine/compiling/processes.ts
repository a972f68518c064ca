/** A few lines of C++ can keep a compiler busy for ever, so it runs in processes that can be killed. */
import { fork, type ChildProcess } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { bytes, duration } from '#common/base/format';
import type { ClangOrder, ClangOutput } from '#common/compiling/clang-input';
import type { CompileOrder } from '#common/compiling/compiler-input';
import type { CompilerOutput } from '../addon/addon';

export interface CompileLimits {
  /** Of the processor's time, so that a busy machine fails no kernel. */
  ms: number;
  bytes: number;
}

export interface CompileTask {
  order: CompileOrder | ClangOrder;
  limits: CompileLimits;
}

type Output = CompilerOutput | ClangOutput;

export type CompileReply =
  | { output: Output }
  | { stopped: string }
  | { exceeded: keyof CompileLimits }
  | { failure: string };

/** The heaviest of the toolkit's headers take a few seconds, and some hundreds of megabytes. */
const LIMITS: CompileLimits = { ms: 30_000, bytes: 2 ** 30 };
/** An autograder has 768 MB for everything, and a class should not wait long for one kernel. */
export const GRADING_LIMITS: CompileLimits = { ms: 10_000, bytes: 320 * 2 ** 20 };
const MOST_AT_ONCE = 3;
const IDLE_MS = 60_000;

/** The source was too much for the compiler. */
export class CompilerStopped extends Error {
  constructor(readonly what: string) {
    super(
      `The compiler ${what}. Look for a template or macro that uses itself, a huge array with initial values, or a loop that is unrolled too far`,
    );
  }
}

export class CompilerProcesses {
  /** One is kept for the next order, since loading NVRTC takes longer than most kernels do. */
  private spare: ChildProcess | undefined;
  private spareTimer: NodeJS.Timeout | undefined;
  private busy = 0;
  private readonly events = new EventEmitter().setMaxListeners(0);

  constructor(
    private readonly script: string,
    private readonly limits = LIMITS,
  ) {}

  compile(order: ClangOrder, signal: AbortSignal, limits?: CompileLimits): Promise<ClangOutput>;
  compile(order: CompileOrder, signal: AbortSignal): Promise<CompilerOutput>;
  async compile(order: CompileOrder, signal: AbortSignal, limits = this.limits): Promise<Output> {
    signal.throwIfAborted();
    while (this.busy >= MOST_AT_ONCE) await once(this.events, 'free', { signal });
    const child = this.take();
    this.busy++;
    try {
      const output = await this.ask(child, { order, limits }, signal);
      this.keep(child);
      return output;
    } catch (error) {
      // It then ends its clang, if it has one, and itself.
      if (child.connected) child.disconnect();
      throw error;
    } finally {
      this.busy--;
      this.events.emit('free');
    }
  }

  /** Ends the process that is waiting for work. */
  release(): void {
    clearTimeout(this.spareTimer);
    this.spare?.kill('SIGKILL');
    this.spare = undefined;
  }

  private take(): ChildProcess {
    const { spare } = this;
    this.spare = undefined;
    if (spare?.connected) return spare;
    return fork(this.script, {
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      serialization: 'advanced',
      execArgv: [],
    });
  }

  private keep(child: ChildProcess): void {
    this.release();
    this.spare = child;
    this.spareTimer = setTimeout(() => this.release(), IDLE_MS).unref();
  }

  private async ask(child: ChildProcess, task: CompileTask, cancel: AbortSignal): Promise<Output> {
    const { limits } = task;
    const over = new AbortController();
    const { signal } = over;
    child.send(task, () => undefined);
    const [reply] = (await Promise.race([
      once(child, 'message', { signal }),
      once(child, 'exit', { signal }).then(() => Promise.reject(new CompilerStopped('crashed'))),
      once(cancel, 'abort', { signal }).then(() => Promise.reject(cancel.reason as Error)),
    ]).finally(() => over.abort())) as [CompileReply];

    if ('output' in reply) return reply.output;
    if ('stopped' in reply) throw new CompilerStopped(reply.stopped);
    if ('failure' in reply) throw new Error(reply.failure);
    throw new CompilerStopped(
      reply.exceeded === 'ms'
        ? `was stopped after ${duration(limits.ms, 'round')}`
        : `was stopped when it had taken ${bytes(limits.bytes, 'round')} of memory`,
    );
  }
}
