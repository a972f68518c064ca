/** How a plain kernel is launched, and what stands in its way. */
import { count, shape } from '../base/format';
import type { Compiled } from '../compiling/compilation';
import type { NoReplay } from '../model/replayable';
import { type OwnKernel } from '../model/source/own-kernel';
import type { Gpu } from '../model/machine';
import type { ProgramOutline } from '../model/facts';
import type { Finding, Kernel, Launch, Spec } from '../model/run';
import { explain } from '../model/unavailability';
import { area } from '../model/geometry';
import { fits, type Footprint, type FreeMemory } from './memory';

export const UNTRUSTED: Finding = {
  code: 'untrusted-kernel',
  severity: 'warning',
  message: 'This kernel came in a file, so it has been neither compiled nor run. Read it first.',
};

/** A replay refuses what every GPU would. */
const MOST_STATIC_SHARED_BYTES = 48 * 1024;
const MOST_SHARED_BYTES = 227 * 1024;
/** The emulator remembers who touched each word. */
const BYTES_FOR_EACH_REPLAYED = 8;
/** No card holds more. A replay of a few blocks only maps its buffers. */
const MOST_MAPPED_BYTES = 2 ** 38;

export const isEmulated = (spec: Spec): boolean => spec.ranOn === 'replay';

export const dynamicSharedBytes = (kernel: OwnKernel | undefined, { launch }: Compiled): number =>
  launch.SHARED_BYTES ?? kernel?.sharedBytes ?? 0;

const tooLarge = (message: string): Finding => ({
  code: 'shared-memory-too-large',
  severity: 'error',
  message,
});

export function tooMuchShared(
  gpu: Gpu | undefined,
  kernel: Kernel | undefined,
): Finding | undefined {
  const most = gpu?.sharedBytesPerBlock ?? Infinity;
  if (!kernel || kernel.sharedBytes <= most) return undefined;
  return tooLarge(
    `A block asks for ${count(kernel.sharedBytes)} bytes of shared memory, and this GPU gives ${count(most)}.`,
  );
}

export function replayRefusal(
  { sharedBytes, mostThreads }: ProgramOutline,
  dynamicBytes: number,
  { block }: Launch,
): Finding | undefined {
  if (sharedBytes > MOST_STATIC_SHARED_BYTES) {
    return tooLarge(
      `Its __shared__ variables take ${count(sharedBytes)} bytes, and a kernel may declare ${count(MOST_STATIC_SHARED_BYTES)}.`,
    );
  }
  if (sharedBytes + dynamicBytes > MOST_SHARED_BYTES) {
    return tooLarge(
      `A block asks for ${count(sharedBytes + dynamicBytes)} bytes of shared memory, and the largest GPUs give ${count(MOST_SHARED_BYTES)}.`,
    );
  }
  if (mostThreads === 0 || area(block) <= mostThreads) return undefined;
  return {
    code: 'block-too-large',
    severity: 'error',
    param: 'block',
    message: `A block of ${shape(block)} has ${count(area(block))} threads, and the kernel's __launch_bounds__ allow ${count(mostThreads)}.`,
  };
}

/** A kernel that may have hazards is not refused for its data: some blocks can still be replayed. */
export function replayMemory(
  data: Footprint,
  freeMemory: FreeMemory,
  mayHaveHazards: boolean,
): { footprint: Footprint; tooLargeToRunWhole?: boolean; forgetsWriters?: boolean } {
  const whole = { ...data, host: data.host * BYTES_FOR_EACH_REPLAYED };
  if (fits(whole, freeMemory)) return { footprint: whole };
  if (!mayHaveHazards) return { footprint: data, forgetsWriters: true };
  if (data.host > MOST_MAPPED_BYTES) return { footprint: data };
  return { footprint: { ...data, host: 0 }, tooLargeToRunWhole: true };
}

/** Beside a GPU's run it is only a note. Without a GPU it is why the run is unavailable. */
export function noReplayFinding(unavailability: NoReplay, besideGpu: boolean): Finding {
  const unchecked = 'Races, unwritten values and other hazards were not looked for.';
  return {
    code: unavailability.code,
    severity: 'note',
    message: besideGpu ? `${unchecked} ${explain(unavailability)}` : explain(unavailability),
    ...(unavailability.line && { lines: [unavailability.line] }),
  };
}
