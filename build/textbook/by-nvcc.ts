/** The textbook kernels for the GPU: each as nvcc compiles it, with its sliced and traced copies. */
import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { range } from '#common/base/collections';
import { GPU_KERNELS_FILE, type GpuKernel } from '#common/compiling/built-in-kernels';
import { withCopies } from '#common/compiling/ptx/copies';
import { entryIn, SET_UP } from '#common/compiling/ptx/entry';
import { NO_CURAND } from '#common/model/unavailability';
import { outputOf } from '../tools';
import { digestOf, NATIVE, textbookBuilds, type TextbookBuild } from './builds';

export interface GpuToolchain {
  nvcc: string;
  /** "89" is machine code and PTX for one architecture; "89-real" is machine code alone. */
  architectures: string[];
  hostCompiler?: string;
  /** Where outputs stay for the next build. */
  cache: string;
}

export class NvccFailure extends Error {}

/** Compiles `text`, unless the same has been done before. Answers with the output's bytes. */
type Nvcc = (text: string, kind: 'cu' | 'ptx', flags: string[]) => Promise<Buffer>;

function cachedNvcc({ nvcc, hostCompiler, cache }: GpuToolchain): Nvcc {
  const version = outputOf(nvcc, '--version') ?? '';
  const usual = ['-Wno-deprecated-gpu-targets', ...(hostCompiler ? ['-ccbin', hostCompiler] : [])];
  mkdirSync(cache, { recursive: true });
  return async (text, kind, flags) => {
    const output = path.join(cache, digestOf(version, text, ...flags));
    if (existsSync(output)) return readFileSync(output);
    const [input, partial] = [`${output}.${kind}`, `${output}.partial`];
    writeFileSync(input, text);
    await promisify(execFile)(nvcc, [...usual, ...flags, input, '-o', partial]).catch(
      ({ stdout = '', message }: Error & { stdout?: string }) => {
        throw new NvccFailure(message + stdout);
      },
    );
    renameSync(partial, output);
    return readFileSync(output);
  };
}

async function compile(build: TextbookBuild, run: Nvcc, targets: string[]): Promise<GpuKernel> {
  const { problem, name, prelude, source, digest } = build;
  // The copies are made once, so all cards get their machine code from the oldest one's PTX.
  const oldest = `compute_${Math.min(...targets.map((target) => parseInt(target)))}`;
  const headers = process.env.WARPSCOPE_CUDA_INCLUDE;
  const text = `// ${digest}\n#include <cstdint>\n${prelude}\n#line 1 "${name}"\n${source}`;
  const flags = ['-std=c++17', '-ptx', `-arch=${oldest}`, '-I', NATIVE];
  const plain = await run(text, 'cu', [...flags, ...(headers ? ['-isystem', headers] : [])]);

  const kernel = problem.kernel?.name ?? '';
  const { ptx, ...copies } = withCopies(plain.toString().replaceAll('\r', ''), kernel, {
    sliced: true,
  });
  const codes = targets.map((target) => `sm_${parseInt(target)}`);
  if (targets.some((target) => !target.endsWith('-real'))) codes.push(oldest);
  const fatbin = await run(ptx, 'ptx', [
    ...['-fatbin', '-Xfatbin=-compress-all'],
    ...codes.map((code) => `-gencode=arch=${oldest},code=${code}`),
  ]);
  return {
    entry: entryIn(ptx, kernel)?.name ?? kernel,
    setUpEntry: entryIn(ptx, SET_UP)?.name,
    ...copies,
    fatbin: fatbin.toString('base64'),
  };
}

/** Writes their file into `app`, where the addon is. */
export async function buildGpuKernels(toolchain: GpuToolchain, app: string): Promise<void> {
  const run = cachedNvcc(toolchain);
  const builds = textbookBuilds();
  const waiting = [...builds];
  const built = new Map<TextbookBuild, GpuKernel>();
  const withoutCurand = (error: unknown): GpuKernel => {
    if (error instanceof NvccFailure && /curand_kernel\.h'?: No such/.test(error.message))
      return { unavailability: NO_CURAND };
    throw error;
  };
  await Promise.all(
    range(availableParallelism()).map(async () => {
      for (let build; (build = waiting.shift());)
        built.set(build, await compile(build, run, toolchain.architectures).catch(withoutCurand));
    }),
  );
  const kernels = Object.fromEntries(builds.map((build) => [build.name, built.get(build)]));
  writeFileSync(path.join(app, GPU_KERNELS_FILE), JSON.stringify(kernels));
}
