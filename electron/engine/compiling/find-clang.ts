import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { PTX_TARGET } from '#common/compiling/clang-input';
import { foldersOnPath, newestIn } from '../machine/folders';

export interface Clang {
  program: string;
  version: string;
}

const OLDEST_VERSION = 14;
const PROBE_MS = 20_000;
/** A package has its own, beside the archive of its bundles. */
const CARRIED = path.join(__dirname, '..', 'clang', 'bin');

/** An app that is started from the desktop has a short path, and installers do not all add to it. */
function usualFolders({ CONDA_PREFIX, ProgramFiles }: NodeJS.ProcessEnv): string[] {
  const homes =
    process.platform === 'win32'
      ? [
          ProgramFiles && path.join(ProgramFiles, 'LLVM'),
          CONDA_PREFIX && path.join(CONDA_PREFIX, 'Library'),
        ]
      : [
          CONDA_PREFIX,
          '/usr',
          '/usr/local',
          ...[
            '/opt/homebrew/opt',
            '/usr/local/opt',
            '/opt/local/libexec',
            '/usr/lib',
            '/usr/lib64',
          ].flatMap((folder) => newestIn(folder, /^llvm[-@]?\d*$/)),
          ...newestIn('/usr/lib/llvm', /^\d+$/),
        ];
  return homes.flatMap((home) => (home ? [path.join(home, 'bin')] : []));
}

/** A compiler that the user has named is the only one to be tried. */
function candidates(env: NodeJS.ProcessEnv): string[] {
  const chosen = env.WARPSCOPE_CLANG;
  // It will run in another folder.
  if (chosen) return [path.basename(chosen) === chosen ? chosen : path.resolve(chosen)];
  return [...new Set([CARRIED, ...foldersOnPath(env.PATH), ...usualFolders(env)])]
    .flatMap((folder) => newestIn(folder, /^clang(-\d+)?(\.exe)?$/))
    .filter((program) => existsSync(program));
}

/** It is asked in PTX, so one that lacks the target, such as Apple's, gives no answer. */
function versionOf(program: string): Promise<number> {
  return new Promise((resolve) => {
    const flags = [...PTX_TARGET, '-x', 'c', '-S', '-o', '-', '-'];
    const { stdin } = execFile(program, flags, { timeout: PROBE_MS, windowsHide: true }, (_, ptx) =>
      resolve(Number(/ version = (\d+);/.exec(ptx)?.[1])),
    );
    stdin?.on('error', () => undefined).end('int version = __clang_major__;');
  });
}

export async function findClang(env: NodeJS.ProcessEnv): Promise<Clang | undefined> {
  for (const program of candidates(env)) {
    const version = await versionOf(program).catch(() => 0);
    if (version >= OLDEST_VERSION) return { program, version: String(version) };
  }
  return undefined;
}

let search: Promise<Clang | undefined> | undefined;

/** This process looks once. */
export const installedClang = (): Promise<Clang | undefined> => (search ??= findClang(process.env));
