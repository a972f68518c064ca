import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { copyFileSync, existsSync, mkdirSync, rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import {
  architecturesFor,
  findNvcc,
  noCompiler,
  requireBuildTools,
  whyNvccFailed,
} from './toolchain';
import { BuildError, out, root } from './tools';
import { GPU_KERNELS_FILE } from '#common/compiling/built-in-kernels';
import { buildGpuKernels, NvccFailure } from './textbook/by-nvcc';

export interface NativeOptions {
  /** Every architecture, not only the local GPU's. */
  release: boolean;
  /** For a release that is to serve only these, as in "86,90". */
  arch?: string;
  /** Also build the test addon. */
  tests: boolean;
  /** Without CUDA, even where there is a toolkit. */
  cpuOnly?: boolean;
  /** The C++ compiler, in place of the system's. */
  compiler?: string;
  /** Stands in for `out`. */
  into?: string;
}

class CmakeFailure extends BuildError {
  constructor(
    readonly step: 'configure' | 'build',
    readonly log: string,
  ) {
    super('The native addon did not build: see the messages above.');
  }
}

async function cmakeJs(folder: string, step: CmakeFailure['step'], args: string[]): Promise<void> {
  const script = require.resolve('cmake-js/bin/cmake-js');
  const common = [
    '--directory',
    path.join(root, 'native'),
    '--out',
    folder,
    '--log-level',
    'error',
  ];
  const child = spawn(process.execPath, [script, step, ...args, ...common], {
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let log = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text: string) => {
      log += text;
      process.stderr.write(text);
    });
  }
  const [status] = (await once(child, 'close')) as [number | null];
  if (status === 0) return;
  // CMake would remember what it found, even after the user has mended it.
  if (step === 'configure') rmSync(folder, { recursive: true, force: true });
  throw /no Visual C\+\+ compiler|Could not find any Visual Studio/.test(log)
    ? noCompiler()
    : new CmakeFailure(step, log);
}

/** Visual Studio finds nvcc by itself only if it was installed first, and its Build Tools never do. */
const toolsetFor = (nvcc?: string): string[] =>
  process.platform === 'win32' && nvcc && path.isAbsolute(nvcc)
    ? ['--toolset', `cuda=${path.resolve(nvcc, '..', '..')}`]
    : [];

async function buildWith(
  nvcc: string | undefined,
  { release, arch, tests, compiler, into = out }: NativeOptions,
): Promise<void> {
  const architectures = nvcc ? architecturesFor(nvcc, release, arch) : [];
  console.error(
    nvcc
      ? `Building the addon with CUDA for ${architectures.map((sm) => `sm_${parseInt(sm)}`).join(', ')}…`
      : 'Building the addon for the CPU alone…',
  );

  const hostCompiler = compiler ?? process.env.CUDAHOSTCXX;
  const options = Object.entries({
    WARPSCOPE_ARCHITECTURES: architectures.join(';'),
    WARPSCOPE_CUDA_INCLUDE: nvcc && process.env.WARPSCOPE_CUDA_INCLUDE,
    WARPSCOPE_WERROR: process.env.CI ? 'ON' : 'OFF',
    WARPSCOPE_RELEASE: release && 'ON',
    CMAKE_CUDA_COMPILER: nvcc,
    CMAKE_CXX_COMPILER: compiler,
    CMAKE_CUDA_HOST_COMPILER: nvcc && hostCompiler,
  }).flatMap(([name, value]) => (value ? [`--CD${name}=${value}`] : []));
  // Each set of options has its own folder, so switching between them rebuilds nothing.
  const key = createHash('sha256').update(options.join()).digest('hex').slice(0, 8);
  const folder = path.join(out, 'cmake', `${nvcc ? 'cuda' : 'cpu'}-${key}`);

  const parallel = String(availableParallelism());
  if (!existsSync(path.join(folder, 'Release')))
    await cmakeJs(folder, 'configure', [...options, ...toolsetFor(nvcc)]);
  mkdirSync(path.join(into, 'app'), { recursive: true });
  for (const [target, home] of [
    ['warpscope', 'app'],
    ...(tests ? [['warpscope-test', '.']] : []),
  ] as const) {
    await cmakeJs(folder, 'build', ['--target', target, '--parallel', parallel]);
    const installed = path.join(into, home, `${target}.node`);
    // A running app has the old file mapped, and would crash if it were overwritten in place.
    rmSync(installed, { force: true });
    copyFileSync(path.join(folder, 'Release', `${target}.node`), installed);
  }

  const app = path.join(into, 'app');
  rmSync(path.join(app, GPU_KERNELS_FILE), { force: true });
  if (!nvcc) return;
  const cache = path.join(out, 'cmake', 'textbook-kernels');
  await buildGpuKernels({ nvcc, architectures, hostCompiler, cache }, app).catch(
    (error: unknown) => {
      if (!(error instanceof NvccFailure)) throw error;
      console.error(error.message);
      throw new CmakeFailure('build', error.message);
    },
  );
}

/** Builds the addon, and puts it beside the app's bundles. */
export async function buildNative(options: NativeOptions): Promise<void> {
  requireBuildTools();
  const nvcc = options.cpuOnly ? undefined : findNvcc();
  try {
    await buildWith(nvcc, options);
  } catch (error) {
    if (!nvcc || !(error instanceof CmakeFailure) || options.release) throw error;
    // Whoever runs the tests may have just broken a kernel, and wants to hear of it.
    if (options.tests && error.step === 'build') throw error;
    await buildWith(undefined, options);
    console.error(
      `Warpscope was built for the CPU alone, because ${nvcc} failed:\n${whyNvccFailed(error.log)}`,
    );
  }
}
