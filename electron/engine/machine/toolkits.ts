/** Where the CUDA toolkits on this machine keep their libraries and headers. */
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { LibraryName, Release } from '#common/planning/library-choice';
import { foldersOnPath, newestIn } from './folders';

export interface LibraryCopy extends Release {
  /** A full path, or a name for the system to look for. */
  file: string;
  /** NVRTC asks the system for this by its bare name, which finds it only if it is loaded already. */
  builtins?: string;
  /** The toolkit that it is part of. */
  home?: string;
}

const MAJORS = [13, 12];
const IS_WINDOWS = process.platform === 'win32';

const FILE_NAMES: Record<LibraryName, RegExp> = IS_WINDOWS
  ? {
      nvrtc: /^nvrtc64_(\d\d)0_0\.dll$/,
      cublas: /^cublas64_(\d\d)\.dll$/,
      cupti: /^cupti64_(\d{4}\.\d)\.\d+\.dll$/,
    }
  : {
      nvrtc: /^libnvrtc\.so\.(\d\d)$/,
      cublas: /^libcublas\.so\.(\d\d)$/,
      cupti: /^libcupti\.so\.(\d\d)$/,
    };

/** CUPTI's DLL is named after a year and a release in it: 2022.4 came with CUDA 12, and 2025.3 with 13. */
const majorOf = (number: number): number =>
  number < 2000 ? number : number >= 2025.3 ? 13 : number >= 2022.4 ? 12 : 11;

/** In the user's order of preference. On Windows, conda installs into Library. */
function toolkitHomes(env: NodeJS.ProcessEnv): string[] {
  const { WARPSCOPE_TOOLKIT, CUDA_HOME, CUDA_PATH, CONDA_PREFIX, ProgramFiles = '' } = env;
  const named = [WARPSCOPE_TOOLKIT, CUDA_HOME, CUDA_PATH, CONDA_PREFIX].flatMap((home) =>
    home ? [path.resolve(home), path.resolve(home, 'Library')] : [],
  );
  const usual = IS_WINDOWS
    ? newestIn(path.join(ProgramFiles, 'NVIDIA GPU Computing Toolkit', 'CUDA'), /^v\d/)
    : ['/usr/local/cuda', '/opt/cuda', ...newestIn('/usr/local', /^cuda-\d/)];
  return [...new Set([...named, ...usual])];
}

/** conda, and NVIDIA's installers for Linux, have a folder for each kind of processor. */
const within = (home: string, ...folders: string[]): string[] =>
  [home, ...newestIn(path.join(home, 'targets'), /-linux$/)].flatMap((root) =>
    folders.map((folder) => path.join(root, folder)),
  );

export const findNvcc = (env = process.env): string | undefined =>
  [...toolkitHomes(env).map((home) => path.join(home, 'bin')), ...foldersOnPath(env.PATH)]
    .map((folder) => path.join(folder, 'nvcc'))
    .find((file) => existsSync(file));

function copiesIn(folder: string, name: LibraryName, home?: string): LibraryCopy[] {
  return newestIn(folder, FILE_NAMES[name]).flatMap((file) => {
    const major = majorOf(Number(FILE_NAMES[name].exec(path.basename(file))?.[1]));
    // Of all the files, only this one has the minor version in its name on every system.
    const pattern = new RegExp(
      `^(?:lib)?nvrtc-builtins(?:64_|\\.so\\.)${major}\\.?(\\d+)(?:\\.dll)?$`,
    );
    const [builtins] = newestIn(folder, pattern);
    const minor = builtins ? Number(pattern.exec(path.basename(builtins))?.[1]) : undefined;
    const copy = { file, home, major, minor, ...(name === 'nvrtc' && { builtins }) };
    return MAJORS.includes(major) ? [copy] : [];
  });
}

/** Those in the toolkits, and then those that the system would find. */
export function copiesOf(name: LibraryName, env = process.env): LibraryCopy[] {
  const inToolkits = toolkitHomes(env).flatMap((home) =>
    within(home, 'lib64', 'lib', 'extras/CUPTI/lib64', 'bin', 'bin/x64').flatMap((folder) =>
      copiesIn(folder, name, home),
    ),
  );
  const ofTheSystem = IS_WINDOWS
    ? foldersOnPath(env.PATH).flatMap((folder) => copiesIn(folder, name))
    : MAJORS.map((major) => ({ file: `lib${name}.so.${major}`, major }));
  return [...inToolkits, ...ofTheSystem];
}

function isOfAnotherMajor(folder: string, major: number): boolean {
  const header = path.join(folder, 'cuda_runtime_api.h');
  const [, version] =
    (existsSync(header) && /define CUDART_VERSION\s+(\d+)/.exec(readFileSync(header, 'latin1'))) ||
    [];
  return version !== undefined && Math.floor(Number(version) / 1000) !== major;
}

/** Where a user's kernel finds cuda_fp16.h and its like: first in the toolkit of the NVRTC that reads them. */
export const includeFoldersFor = ({ home, major }: LibraryCopy, env = process.env): string[] =>
  [...new Set([...(home ? [home] : []), ...toolkitHomes(env)])]
    .flatMap((each) => within(each, 'include'))
    .filter((folder) =>
      ['cuda_fp16.h', 'curand_kernel.h'].some((name) => existsSync(path.join(folder, name))),
    )
    .filter((folder) => !isOfAnotherMajor(folder, major))
    .flatMap((folder) => [folder, path.join(folder, 'cccl')]);
