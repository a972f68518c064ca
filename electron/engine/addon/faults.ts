import { messageOf } from '#common/base/errors';
import type { Gpu } from '#common/model/machine';
import type { Finding } from '#common/model/run';
import { isFault, type Fault } from './addon';

const HINTS: Record<string, string> = {
  cudaErrorIllegalAddress: 'A thread used an address that leads to no memory.',
  cudaErrorInvalidAddressSpace: 'A thread used an address far outside its buffers.',
  cudaErrorLaunchFailure:
    'A thread stopped the kernel, by a trap or by an address that is not its own.',
  cudaErrorIllegalInstruction:
    'The kernel has an instruction that this GPU cannot run as it stands.',
  cudaErrorHardwareStackError:
    "A thread's stack overflowed. Look for recursion, or a large local array.",
  cudaErrorMisalignedAddress:
    'A thread used an address that is no multiple of the size of what it read or wrote.',
  cudaErrorAssert: 'An assertion in the kernel failed.',
  cudaErrorLaunchTimeout:
    'The system ended the kernel, because the display was waiting for the GPU. Use a smaller size.',
  cudaErrorMemoryAllocation: 'Another program may have taken memory since the run was planned.',
};

const CODES: Partial<Record<Fault['fault'], Finding['code']>> = {
  memory: 'out-of-memory',
  cuda: 'cuda-error',
  timeout: 'kernel-timeout',
};

/** Its message goes on from "The problem's reference.cu". */
export class BadReference extends Error {}

export function findingFor(error: unknown): Finding {
  if (error instanceof BadReference) {
    const message = `Nothing can be checked, because the problem's reference.cu ${error.message}.`;
    return { code: 'bad-reference', severity: 'error', message };
  }
  if (!isFault(error))
    return { code: 'internal-error', severity: 'error', message: messageOf(error) };
  const { fault, message, call, sticky } = error;
  const sentences = [
    HINTS[call?.error ?? ''],
    call
      ? `${call.text} failed with ${call.error}, "${message}", at ${call.file}:${call.line}.`
      : `${message}.`,
    fault === 'timeout' && 'Look for a loop that never ends. If it is only slow, raise the budget.',
    sticky && 'The engine was restarted.',
  ];
  return {
    code: CODES[fault] ?? 'internal-error',
    severity: 'error',
    message: sentences.filter(Boolean).join(' '),
  };
}

export const isSticky = (error: unknown): boolean => isFault(error) && error.sticky;

/** Windows also reports its watchdog's reset as one of these. */
const UNEXPLAINED_ENDS = ['cudaErrorLaunchFailure', 'cudaErrorUnknown'];

/** Windows crashes at the sixth reset within a minute, so nothing more is launched after one. */
export function mayHaveResetGpu(error: unknown, gpu: Gpu | undefined): boolean {
  if (!isFault(error) || !error.sticky) return false;
  const name = error.call?.error ?? '';
  if (name === 'cudaErrorLaunchTimeout') return true;
  return gpu?.watchdog === true && (error.fault === 'timeout' || UNEXPLAINED_ENDS.includes(name));
}

export const AFTER_GPU_RESET: Finding = {
  code: 'gpu-reset',
  severity: 'warning',
  message:
    'This was not run, because an earlier kernel ended in a way that can make the system reset the GPU, and several resets in a minute crash Windows. Mend that run, or make it smaller, before you try again.',
};

/** Rethrows the addon's plain faults as errors, for callers that have no run to put them in. */
export function rethrowExplained(error: unknown): never {
  throw isFault(error) || error instanceof BadReference
    ? new Error(findingFor(error).message)
    : error;
}
