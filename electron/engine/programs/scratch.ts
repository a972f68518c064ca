/** A folder for one build or one run, and the processes that work in it. Neither outlasts it. */
import { execFile, spawn, type ChildProcess, type StdioOptions } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import type { ProgramStory } from '#common/model/program-run';
import { membersOf, sendSignal } from './process-tree';

/** `ulimit -f` counts blocks of 512 bytes. */
export const MOST_FILE_BYTES = 2 ** 30;
const SYSTEM_FOLDERS = ['/usr', '/bin', '/lib', '/lib64', '/etc/alternatives', '/etc/ld.so.cache'];

/** No network, no other process, and of the files only the system's, to read. */
const SANDBOX = [
  ...'--unshare-all --die-with-parent --cap-drop ALL --proc /proc --dev /dev'.split(' '),
  ...SYSTEM_FOLDERS.flatMap((folder) => ['--ro-bind-try', folder, folder]),
];
/** What is left to write to would be memory that nothing counts. */
const LOCKED = '--remount-ro /dev --remount-ro /'.split(' ');

const gpuBindings = (): string[] => [
  ...readdirSync('/dev')
    .filter((name) => /^(?:nvidia|dxg$)/.test(name))
    .flatMap((name) => ['--dev-bind', `/dev/${name}`, `/dev/${name}`]),
  ...['--ro-bind', '/sys', '/sys'],
];

let probe: Promise<boolean> | undefined;
/** A container or a system's policy may forbid it even where it is installed. */
const hasBubblewrap = (): Promise<boolean> =>
  (probe ??= promisify(execFile)('bwrap', [...SANDBOX, ...LOCKED, '/bin/sh', '-c', ':']).then(
    () => true,
    () => false,
  ));

export interface Start {
  /** Within the folder. */
  cwd: string;
  stdio: StdioOptions;
  /** Of the processor's time, for each process. It holds even if the engine dies. */
  mostSeconds: number;
  /** Other folders that it may read in a sandbox. */
  needs?: string[];
  env?: NodeJS.ProcessEnv;
  /** In a sandbox, it may reach NVIDIA's driver. */
  usesGpu?: boolean;
}

export class Scratch {
  readonly folder = realpathSync(mkdtempSync(path.join(os.tmpdir(), 'warpscope-program-')));
  private readonly running = new Set<number>();

  private constructor(readonly confinement: NonNullable<ProgramStory['confinement']>) {
    process.once('exit', this.remove);
  }

  static async with<Result>(
    wantsSandbox: boolean,
    work: (scratch: Scratch) => Promise<Result>,
  ): Promise<Result> {
    const scratch = new Scratch(wantsSandbox && (await hasBubblewrap()) ? 'bubblewrap' : 'process');
    try {
      return await work(scratch);
    } finally {
      scratch.remove();
    }
  }

  pathOf(...names: string[]): string {
    return path.join(this.folder, ...names);
  }

  write(name: string, data: string | Uint8Array, mode?: number): void {
    mkdirSync(path.dirname(this.pathOf(name)), { recursive: true });
    writeFileSync(this.pathOf(name), data, { mode });
  }

  /** Empty unless it is a plain file. A link could lead out of the sandbox. */
  read(name: string): Buffer {
    const file = this.pathOf(name);
    const isPlain = existsSync(file) && realpathSync(file) === file && statSync(file).isFile();
    return isPlain ? readFileSync(file) : Buffer.alloc(0);
  }

  start(
    command: string[],
    { cwd, stdio, mostSeconds, needs = [], env, usesGpu }: Start,
  ): ChildProcess {
    const isSandboxed = this.confinement === 'bubblewrap';
    const limits = `ulimit -c 0; ulimit -f ${MOST_FILE_BYTES / 512}; ulimit -t ${Math.ceil(mostSeconds)}`;
    const sandbox = [
      ...[
        'bwrap',
        ...SANDBOX,
        ...needs.filter(existsSync).flatMap((each) => ['--ro-bind', each, each]),
      ],
      ...(usesGpu ? gpuBindings() : []),
      ...['--bind', this.folder, this.folder, ...LOCKED],
    ];
    for (const name of [cwd, 'tmp']) mkdirSync(this.pathOf(name), { recursive: true });
    const child = spawn(
      '/bin/sh',
      ['-c', `${limits}; exec "$@"`, 'sh', ...(isSandboxed ? sandbox : []), ...command],
      {
        cwd: this.pathOf(cwd),
        stdio,
        detached: true,
        env: {
          ...(isSandboxed ? { PATH: process.env.PATH } : process.env),
          ...env,
          TMPDIR: this.pathOf('tmp'),
        },
      },
    );
    if (child.pid) this.running.add(child.pid);
    return child;
  }

  /** Ends a process and all that it started. Answers whether any of them was still there. */
  async end({ pid }: ChildProcess, alsoStrays = false): Promise<boolean> {
    if (!pid || !this.running.delete(pid)) return false;
    const hadGroup = sendSignal(-pid, 'SIGKILL');
    const strays = alsoStrays ? await membersOf(pid, this.pathOf('tmp')) : [];
    for (const stray of strays) sendSignal(stray, 'SIGKILL');
    return hadGroup || strays.length > 0;
  }

  private readonly remove = (): void => {
    process.off('exit', this.remove);
    for (const pid of this.running) sendSignal(-pid, 'SIGKILL');
    try {
      rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });
    } catch {
      // The program has taken away our rights to a folder of its own.
      execFile('/bin/sh', ['-c', 'chmod -R u+rwx "$0"; rm -rf "$0"', this.folder], () => undefined);
    }
  };
}
