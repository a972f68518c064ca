/** The code that the build has made of the textbook kernels. They need no compiler. */
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import {
  GPU_KERNELS_FILE,
  REPLAY_KERNELS_FILE,
  type GpuEntries,
  type GpuKernel,
  type ReplayKernel,
} from '#common/compiling/built-in-kernels';
import type { Compilation } from '#common/compiling/compilation';
import type { Unavailability } from '#common/model/unavailability';

const NOT_BUILT: Unavailability = {
  code: 'no-kernel-image',
  reason: 'This build has no GPU code for this kernel.',
  remedy: 'Build Warpscope again on this machine.',
};

/** What a GPU loads. `tracedImage` has the traced copy, where the image itself lacks it. */
export type GpuCode = GpuEntries & { image: Uint8Array; tracedImage?: string };
export type Built = Compilation & { onGpu?: GpuCode };

export class BuiltInKernels {
  private forReplays: Record<string, ReplayKernel> | undefined;
  private forGpus: Record<string, GpuKernel> | undefined;

  constructor(private readonly folder: string) {}

  /** There is none for a kernel that has been changed since `npm run kernels`. */
  find(name: string, hasGpu: boolean): Built | undefined {
    const kernel = (this.forReplays ??= this.read(REPLAY_KERNELS_FILE))[name];
    if (!kernel) return undefined;
    const { replayable } = kernel;
    const compiled = { ...kernel.compiled, ptx: replayable.ptx };
    const built = { architecture: '', diagnostics: [], compiled, replayable };
    if (!hasGpu) return built;

    const code = (this.forGpus ??= this.read(GPU_KERNELS_FILE))[name] ?? {
      unavailability: NOT_BUILT,
    };
    if ('unavailability' in code) return { ...built, noGpuCode: code.unavailability };
    const { fatbin, ...entries } = code;
    return { ...built, onGpu: { ...entries, image: Buffer.from(fatbin, 'base64') } };
  }

  private read<Kernel>(name: string): Record<string, Kernel> {
    const file = path.join(this.folder, name);
    return existsSync(file)
      ? (JSON.parse(readFileSync(file, 'utf8')) as Record<string, Kernel>)
      : {};
  }
}
