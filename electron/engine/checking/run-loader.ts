import type { Job } from '#common/model/request-schema';
import type { Spec } from '#common/model/run';
import type { Addon, Loadable } from '../addon/addon';

/** The addon, and the way to the code that a run needs. */
export interface RunLoader {
  readonly addon: Addon;
  /** Under a profiler or a sanitizer. */
  readonly profiling: boolean;
  loadable(job: Job, spec: Spec, signal: AbortSignal): Promise<Loadable>;
  /** Has the open problem's right answer worked out, if that takes a run of its reference.cu. */
  requireReference(job: Job, signal: AbortSignal): Promise<void>;
}
