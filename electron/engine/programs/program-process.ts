/** A built program as a process: what it is given, what it prints, and the limits that end it. */
import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync } from 'node:fs';
import { constants } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { MOST_FOLDERS_UP, type CheckJob } from '#common/model/program';
import { MOST_KEPT_OUTPUT } from '#common/model/program-run';
import { freeHostBytes } from '../machine/environment';
import { membersOf, sendSignal, weigh } from './process-tree';
import type { Scratch } from './scratch';
import { collect, WEIGH_EVERY_MS, type Collected } from './tool';

export type Limit = 'time' | 'memory' | 'output' | 'processes';
export const MOST_OUTPUT_BYTES = 2 ** 26;
export const MOST_PROCESSES = 64;
const MOST_MEMORY_BYTES = 2 ** 33;
/** How long a program has to say where it is, before it is killed. */
const LAST_WORDS_MS = 1000;
/** Deep enough that a data file whose name starts with "../" is still inside. */
export const WORKING_FOLDER = path.join('data', ...Array<string>(MOST_FOLDERS_UP).fill('in'));

export interface Exit {
  code: number | null;
  signal: string | null;
  leftProcesses: boolean;
}

export class ProgramProcess {
  readonly child: ChildProcess;
  readonly stdout: Collected;
  readonly stderr: Collected;
  readonly mostMemoryBytes = Math.min(MOST_MEMORY_BYTES, 0.75 * freeHostBytes());
  /** Once it has ended, and all that it started, and its output has been read. */
  readonly exit: Promise<Exit>;

  /** With an `arena` it also gets that and a channel, and without one, the GPU. `onLimit` may be called again. */
  constructor(
    private readonly scratch: Scratch,
    executable: Uint8Array,
    { program, data = [], inputBase64 = '', options }: CheckJob,
    onLimit: (limit: Limit) => void,
    { arena, env }: { arena?: number; env?: NodeJS.ProcessEnv },
  ) {
    scratch.write('program', executable, 0o700);
    scratch.write('input', Buffer.from(inputBase64, 'base64'));
    for (const { name, base64 } of data)
      scratch.write(path.join(WORKING_FOLDER, name), Buffer.from(base64, 'base64'));
    const input = openSync(scratch.pathOf('input'), 'r');
    const name = path.relative(scratch.pathOf(WORKING_FOLDER), scratch.pathOf('program'));
    this.child = scratch.start([name, ...(program.args ?? [])], {
      cwd: WORKING_FOLDER,
      stdio: [input, 'pipe', 'pipe', ...(arena === undefined ? [] : (['pipe', arena] as const))],
      mostSeconds: MOST_PROCESSES * (options.budgetSeconds + 1),
      env,
      usesGpu: arena === undefined,
    });
    closeSync(input);
    const onOutput = (bytes: number) => bytes > MOST_OUTPUT_BYTES && onLimit('output');
    this.stdout = collect(this.child.stdout, MOST_KEPT_OUTPUT, onOutput);
    this.stderr = collect(this.child.stderr, MOST_KEPT_OUTPUT, onOutput);

    const deadline = setTimeout(() => onLimit('time'), 1000 * options.budgetSeconds);
    const watcher = setInterval(() => {
      weigh(this.child.pid ?? 0).then(
        ({ processes, bytes }) => {
          if (processes > MOST_PROCESSES) onLimit('processes');
          if (bytes > this.mostMemoryBytes) onLimit('memory');
        },
        () => undefined,
      );
    }, WEIGH_EVERY_MS);
    this.exit = this.ended().finally(() => {
      clearTimeout(deadline);
      clearInterval(watcher);
    });
  }

  kill(): void {
    if (this.child.pid && this.isRunning) sendSignal(-this.child.pid, 'SIGKILL');
  }

  /** Our library answers this signal with its line. A sandbox would take it for its own. */
  async interrupt(): Promise<void> {
    const { pid = 0 } = this.child;
    const inside =
      this.scratch.confinement === 'process'
        ? [pid]
        : (await membersOf(pid)).sort((a, b) => a - b).slice(2, 3);
    for (const each of this.isRunning ? inside : []) sendSignal(each, 'SIGXCPU');
    await Promise.race([this.exit, sleep(LAST_WORDS_MS, undefined, { ref: false })]);
    this.kill();
  }

  private get isRunning(): boolean {
    return this.child.exitCode === null && this.child.signalCode === null;
  }

  private async ended(): Promise<Exit> {
    const closed = once(this.child, 'close').catch(() => undefined);
    const [code, signal] = (await once(this.child, 'exit')) as [number | null, string | null];
    const isSandboxed = this.scratch.confinement !== 'process';
    const leftProcesses = (await this.scratch.end(this.child, true)) && !isSandboxed;
    // A process that got away may hold the pipes open.
    await Promise.race([closed, sleep(LAST_WORDS_MS, undefined, { ref: false })]);
    // bubblewrap tells of a signal as a shell does.
    const [relayed] =
      Object.entries(constants.signals).find(
        ([, number]) => isSandboxed && code === 128 + number,
      ) ?? [];
    return relayed
      ? { code: null, signal: relayed, leftProcesses }
      : { code, signal, leftProcesses };
  }
}
