import path from 'node:path';
import { cmakeCommand, cppToolsCommand } from '#common/base/install-commands';
import { BuildError, outputOf } from './tools';

export const noCompiler = (): BuildError =>
  new BuildError(
    `Warpscope needs a C++20 compiler: install one with "${cppToolsCommand(process.platform)}".`,
  );

export function requireBuildTools(): void {
  if (!outputOf('cmake', '--version')) {
    throw new BuildError(
      `Warpscope needs CMake 3.22 or later: install it with "${cmakeCommand(process.platform)}".`,
    );
  }
  // On Windows the compiler is not on the PATH, and only cmake-js can tell that there is none.
  if (process.platform !== 'win32' && !outputOf(process.env.CXX ?? 'c++', '--version'))
    throw noCompiler();
}

const NVCC_REMEDIES = [
  [
    /unsupported (GNU|clang) version/,
    'Install a newer CUDA toolkit, or name an older compiler, as in CUDAHOSTCXX=g++-13.',
  ],
  [/unsupported Microsoft Visual Studio/, 'Install a newer CUDA toolkit, or Visual Studio 2022.'],
  [
    /No CUDA toolset found/,
    "Run CUDA's installer again, and choose its Visual Studio Integration.",
  ],
] as const;

/** The telling line of a failed build's log, and what to do if that is known. */
export function whyNvccFailed(log: string): string {
  const lines = log.split('\n').map((line) => line.trim());
  const [pattern = /\b(error|fatal) ?:/, remedy = ''] =
    NVCC_REMEDIES.find(([known]) => known.test(log)) ?? [];
  const said = lines.find((line) => pattern.test(line)) ?? 'The messages above say why.';
  return `  ${said}\n${remedy}`.trimEnd();
}

/** The first nvcc that is new enough to have CUB's transform. */
export function findNvcc(): string | undefined {
  const { CUDACXX, CUDA_HOME, CUDA_PATH } = process.env;
  if (process.env.WARPSCOPE_CUDA === 'off') return undefined;
  const inToolkit = (home?: string) => home && path.join(home, 'bin', 'nvcc');
  const candidates = [
    CUDACXX,
    inToolkit(CUDA_HOME),
    inToolkit(CUDA_PATH),
    'nvcc',
    inToolkit('/usr/local/cuda'),
  ];
  return candidates.find((nvcc) => {
    const [, major, minor] =
      /release (\d+)\.(\d+)/.exec((nvcc && outputOf(nvcc, '--version')) ?? '') ?? [];
    if (!major) return false;
    const recent = Number(major) * 100 + Number(minor) >= 1208;
    if (!recent)
      console.error(`Passing over CUDA ${major}.${minor}: Warpscope needs 12.8 or later.`);
    return recent;
  });
}

/**
 * CMake's list of architectures. A release has machine code for all that the toolkit knows from
 * sm_60 up, and the newest as PTX too. A quick build has only the local cards; without one it has
 * the oldest, whose PTX any later card can compile.
 */
export function chooseArchitectures(known: number[], local: number[], release: boolean): string[] {
  const usable = [...new Set(known)].filter((sm) => sm >= 60).sort((a, b) => a - b);
  if (release) return usable.map((sm) => (sm === usable.at(-1) ? `${sm}` : `${sm}-real`));
  const nearest = (card: number) => usable.filter((sm) => sm <= card).at(-1) ?? usable[0];
  return [...new Set((local.length > 0 ? local : [0]).map(nearest))].map(String);
}

export function architecturesFor(nvcc: string, release: boolean, only?: string): string[] {
  const numbersIn = (text = '') => (text.replaceAll('.', '').match(/\d+/g) ?? []).map(Number);
  const asked = only ?? process.env.WARPSCOPE_ARCH;
  const local = asked ?? outputOf('nvidia-smi', '--query-gpu=compute_cap', '--format=csv,noheader');
  return chooseArchitectures(
    numbersIn(outputOf(nvcc, '--list-gpu-code')),
    numbersIn(local),
    release && !only,
  );
}
