/** The device as a whole, and errors. */
import { isAllocated } from '#common/programs/buffers';
import { CUDA_ERRORS } from '#common/programs/device';
import { CallFailed, type Call, type Execution, type Handler } from '../execution';

export function requireDevice(device = 0): void {
  if (device !== 0) throw new CallFailed('cudaErrorInvalidDevice');
}

function lastError(run: Execution, { thread }: Call): number {
  run.unchecked = run.unchecked.filter(({ call }) => call.thread !== thread);
  const error = run.knownCrash() ?? run.lastErrors.get(thread);
  return error ? CUDA_ERRORS[error] : 0;
}

/** These answer even after a kernel has crashed. */
export const deviceCalls: Record<string, Handler> = {
  cudaSetDevice: (_, { args: [device] }) => requireDevice(device),
  // The headers answer these two themselves, unless something is wrong.
  cudaGetDeviceProperties: (_, { args: [device] }) => requireDevice(device),
  cudaDeviceGetAttribute(_, { args: [device] }) {
    requireDevice(device);
    throw new CallFailed('cudaErrorInvalidValue');
  },

  cudaPeekAtLastError: lastError,
  cudaGetLastError(run, call) {
    const code = lastError(run, call);
    run.lastErrors.delete(call.thread);
    return code;
  },

  async cudaDeviceReset(run, { step, place }) {
    step.kind = 'free';
    run.streams.wait(run.streams.endOfAll());
    run.print(run.streams.host);
    for (const buffer of [...run.buffers.live].filter(isAllocated))
      await run.release(buffer, place);
    run.streamHandles.clear();
    run.events.clear();
  },
};
