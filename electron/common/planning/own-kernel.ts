/** How a user's own kernel is launched, and what stands in its way. */
import { count } from '../format';
import type { Compiled } from '../kernels/compilation';
import type { OwnKernel } from '../kernels/source';
import type { Gpu } from '../machine';
import type { Finding, Kernel } from '../run';

export const UNTRUSTED: Finding = {
  code: 'untrusted-kernel',
  severity: 'warning',
  message: 'This kernel came in a file, so it has been neither compiled nor run. Read it first.',
};

export const dynamicSharedBytes = (kernel: OwnKernel | undefined, { launch }: Compiled): number =>
  launch.SHARED_BYTES ?? kernel?.sharedBytes ?? 0;

export function tooMuchShared(
  gpu: Gpu | undefined,
  kernel: Kernel | undefined,
): Finding | undefined {
  const most = gpu ? gpu.sharedBytesPerSm - gpu.reservedSharedBytesPerBlock : Infinity;
  if (!kernel || kernel.sharedBytes <= most) return undefined;
  return {
    code: 'shared-memory-too-large',
    severity: 'error',
    message: `A block asks for ${count(kernel.sharedBytes)} bytes of shared memory, and this GPU gives ${count(most)}.`,
  };
}
