import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { copyFileSync, existsSync, mkdirSync, rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import { architecturesFor, findNvcc, requireBuildTools } from './toolchain';
import { BuildError, out, root } from './tools';

export interface NativeOptions {
  /** Every architecture, not only the local GPU's. */
  release: boolean;
  /** For a release that is to serve only these, as in "86,90". */
  arch?: string;
  /** Also build the test addon. */
  tests: boolean;
  /** Without CUDA, even where there is a toolkit. */
  cpuOnly?: boolean;
  /** Stands in for `out`. */
  into?: string;
}

function cmakeJs(folder: string, ...args: string[]): void {
  const script = require.resolve('cmake-js/bin/cmake-js');
  const common = [
    '--directory',
    path.join(root, 'native'),
    '--out',
    folder,
    '--log-level',
    'error',
  ];
  const { status } = spawnSync(process.execPath, [script, ...args, ...common], {
    stdio: ['ignore', 2, 2],
  });
  if (status !== 0) throw new BuildError('The native addon did not build: see the messages above.');
}

/** Builds the addon, and puts it beside the app's bundles. */
export function buildNative({ release, arch, tests, cpuOnly, into = out }: NativeOptions): void {
  requireBuildTools();
  const nvcc = cpuOnly ? undefined : findNvcc();
  const architectures = nvcc ? architecturesFor(nvcc, release, arch) : [];
  console.error(
    nvcc
      ? `Building the addon with CUDA for ${architectures.map((sm) => `sm_${parseInt(sm)}`).join(', ')}…`
      : 'Building the addon for the CPU alone…',
  );

  const options = Object.entries({
    WARPSCOPE_ARCHITECTURES: architectures.join(';'),
    WARPSCOPE_CUDA_INCLUDE: nvcc && process.env.WARPSCOPE_CUDA_INCLUDE,
    WARPSCOPE_WERROR: process.env.CI ? 'ON' : 'OFF',
    WARPSCOPE_RELEASE: release && 'ON',
    CMAKE_CUDA_COMPILER: nvcc,
  }).flatMap(([name, value]) => (value ? [`--CD${name}=${value}`] : []));
  // Each set of options has its own folder, so switching between them rebuilds nothing.
  const key = createHash('sha256').update(options.join()).digest('hex').slice(0, 8);
  const folder = path.join(out, 'cmake', `${nvcc ? 'cuda' : 'cpu'}-${key}`);

  const parallel = String(availableParallelism());
  if (!existsSync(path.join(folder, 'Release'))) cmakeJs(folder, 'configure', ...options);
  mkdirSync(path.join(into, 'app'), { recursive: true });
  for (const [target, home] of [
    ['warpscope', 'app'],
    ...(tests ? [['warpscope-test', '.']] : []),
  ] as const) {
    cmakeJs(folder, 'build', '--target', target, '--parallel', parallel);
    const installed = path.join(into, home, `${target}.node`);
    // A running app has the old file mapped, and would crash if it were overwritten in place.
    rmSync(installed, { force: true });
    copyFileSync(path.join(folder, 'Release', `${target}.node`), installed);
  }
}
