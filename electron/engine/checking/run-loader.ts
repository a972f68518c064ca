import type { Job } from '#common/model/request-schema';
import type { Addon } from '../addon/addon';
import type { KernelLoader } from '../compiling/kernel-loader';

/** The addon, and the way to the code that a run needs. */
export interface RunLoader {
  readonly addon: Addon;
  readonly kernels: KernelLoader;
  /** Under a profiler or a sanitizer. */
  readonly profiling: boolean;
  /** Has the open problem's right answer worked out, if that takes a run of its reference.cu. */
  requireReference(job: Job, signal: AbortSignal): Promise<void>;
}
