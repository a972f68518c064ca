import { messageOf } from '#common/errors';
import type { Finding } from '#common/run';
import { isFault } from './addon';

const HINTS: Record<string, string> = {
  cudaErrorIllegalAddress: 'A thread used an address that leads to no memory.',
  cudaErrorLaunchTimeout:
    'The system ended the kernel, because the display was waiting for the GPU. Use a smaller size.',
  cudaErrorMemoryAllocation: 'Another program may have taken memory since the run was planned.',
};

export function findingFor(error: unknown): Finding {
  if (!isFault(error))
    return { code: 'internal-error', severity: 'error', message: messageOf(error) };
  const { fault, message, call, sticky } = error;
  const sentences = [
    call
      ? `${call.text} failed with ${call.error}, "${message}", at ${call.file}:${call.line}.`
      : `${message}.`,
    HINTS[call?.error ?? ''],
    sticky && 'CUDA cannot go on after this, so the engine was restarted.',
  ];
  const code =
    fault === 'memory' ? 'out-of-memory' : fault === 'cuda' ? 'cuda-error' : 'internal-error';
  return { code, severity: 'error', message: sentences.filter(Boolean).join(' ') };
}

export const isSticky = (error: unknown): boolean => isFault(error) && error.sticky;

/** Rethrows the addon's plain faults as errors, for callers that have no run to put them in. */
export function explained(error: unknown): never {
  throw isFault(error) ? new Error(findingFor(error).message) : error;
}
