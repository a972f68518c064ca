/** One of a program's kernels, and what its launches so far have shown. */
import type { DeviceCode } from '#common/compiling/programs/device-code';
import type { BufferCellType, ProgramLaunch } from '#common/model/program-run';
import type { Buffer } from '#common/programs/buffers';
import type { LaunchVerdict } from '#common/programs/launch-verdict';
import type { KernelEntry, LaunchOutcome } from './program-addon';

export interface LoadedKernel extends KernelEntry {
  /** Such as "sum<float>". */
  name: string;
  parameters: string[];
  /** What each parameter points to, where that is known. */
  cellTypes: (BufferCellType | undefined)[];
  allowedSharedBytes: number;
}

export interface Kernel {
  module: number;
  code: DeviceCode;
  /** As the PTX names it. */
  entry: string;
  loaded?: LoadedKernel;
  /** By their shapes: the first such launch, and the work of a block in the last. */
  shapes: Map<string, { first: ProgramLaunch; blockInstructions: number }>;
  /** Its last launch, if doing that again would change nothing while the buffers stay as they are. */
  repeatable?: {
    key: string;
    versions: [Buffer, number][];
    outcome: LaunchOutcome;
    verdict: LaunchVerdict;
  };
}
