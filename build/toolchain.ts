import path from 'node:path';
import { BuildError, outputOf } from './tools';

const INSTALL: Partial<Record<NodeJS.Platform, { cmake: string; compiler: string }>> = {
  darwin: { cmake: 'brew install cmake', compiler: 'xcode-select --install' },
  win32: {
    cmake: 'winget install Kitware.CMake',
    compiler: 'winget install Microsoft.VisualStudio.2022.BuildTools',
  },
};
const INSTALL_ON_LINUX = {
  cmake: 'sudo apt install cmake',
  compiler: 'sudo apt install build-essential',
};

export function requireBuildTools(): void {
  const install = INSTALL[process.platform] ?? INSTALL_ON_LINUX;
  if (!outputOf('cmake', '--version')) {
    throw new BuildError(
      `Warpscope needs CMake 3.22 or later: install it with "${install.cmake}".`,
    );
  }
  // On Windows the compiler is not on the PATH, and cmake-js reports a missing one itself.
  if (process.platform !== 'win32' && !outputOf(process.env.CXX ?? 'c++', '--version')) {
    throw new BuildError(
      `Warpscope needs a C++20 compiler: install one with "${install.compiler}".`,
    );
  }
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
