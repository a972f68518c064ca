/** The device that a checked program finds. runtime/include/warpscope_host/devices.h tells it the same. */
import { count, bytes as size } from '../base/format';
import type { ProgramOutline, Triple } from '../model/facts';
import { WARP_SIZE } from '../model/geometry';
import type { FindingCode } from '../model/finding-codes';

export const DEVICE = {
  memoryBytes: 16 * 2 ** 30,
  sms: 8,
  threadsPerSm: 2048,
  blocksPerSm: 32,
  sharedBytesPerSm: 164 * 1024,
  reservedSharedBytes: 1024,
  threadsPerBlock: 1024,
  sharedBytes: 48 * 1024,
  sharedBytesOnRequest: 163 * 1024,
  largestBlock: [1024, 1024, 64],
  largestGrid: [2 ** 31 - 1, 65_535, 65_535],
  pitchAlignment: 512,
} as const;

/** The errors that the runtime returns, with CUDA's own codes. */
export const CUDA_ERRORS = {
  cudaErrorInvalidValue: 1,
  cudaErrorMemoryAllocation: 2,
  cudaErrorInvalidConfiguration: 9,
  cudaErrorInvalidPitchValue: 12,
  cudaErrorInvalidSymbol: 13,
  cudaErrorInvalidMemcpyDirection: 21,
  cudaErrorInvalidDeviceFunction: 98,
  cudaErrorInvalidDevice: 101,
  cudaErrorInvalidResourceHandle: 400,
  cudaErrorNotReady: 600,
  cudaErrorIllegalAddress: 700,
  cudaErrorAssert: 710,
  cudaErrorHostMemoryAlreadyRegistered: 712,
  cudaErrorHostMemoryNotRegistered: 713,
  cudaErrorMisalignedAddress: 716,
  cudaErrorLaunchFailure: 719,
} as const;
export type CudaError = keyof typeof CUDA_ERRORS;

export interface LaunchShape {
  grid: Triple;
  block: Triple;
  sharedBytes: number;
}

export const volume = ([x, y, z]: Triple): number => x * y * z;

/** Such as "256" or "16×16". */
export const shapeText = ([x, y, z]: Triple): string =>
  (z !== 1 ? [x, y, z] : y !== 1 ? [x, y] : [x]).map(count).join('×');

export const mostThreadsOf = ({ mostThreads }: ProgramOutline): number =>
  Math.min(mostThreads || Infinity, DEVICE.threadsPerBlock);

export interface Refusal {
  code: FindingCode;
  error: CudaError;
  /** It goes on from "CUDA refuses the launch: ". */
  reason: string;
}

/** `allowedSharedBytes` is what the kernel may have of dynamic shared memory. */
export function refusalOf(
  { grid, block, sharedBytes }: LaunchShape,
  outline: ProgramOutline,
  allowedSharedBytes: number,
): Refusal | undefined {
  const error = 'cudaErrorInvalidConfiguration';
  const axisBeyond = (shape: Triple, limits: readonly number[]): number =>
    limits.findIndex((limit, axis) => (shape[axis] ?? 0) > limit);
  const threads = volume(block);
  if (threads === 0 || volume(grid) === 0) {
    const reason = `it has ${shapeText(grid)} blocks of ${shapeText(block)} threads, and no side may be 0. Dividing whole numbers rounds down, so write (n + threads - 1) / threads.`;
    return { code: 'grid-too-small', error, reason };
  }
  if (threads > DEVICE.threadsPerBlock) {
    const blocks = threads === block[0] ? 'a block' : `a block of ${shapeText(block)}`;
    const reason = `${blocks} has ${count(threads)} threads, and the limit is ${count(DEVICE.threadsPerBlock)}. Use more blocks of fewer threads. The number of blocks comes first in <<< >>>.`;
    return { code: 'block-too-large', error, reason };
  }
  if (threads > mostThreadsOf(outline)) {
    const reason = `a block has ${count(threads)} threads, and the kernel's __launch_bounds__ allow ${count(outline.mostThreads)}.`;
    return { code: 'block-too-large', error: 'cudaErrorInvalidValue', reason };
  }
  for (const [name, shape, limits] of [
    ['block', block, DEVICE.largestBlock],
    ['grid', grid, DEVICE.largestGrid],
  ] as const) {
    const axis = axisBeyond(shape, limits);
    const reason = `the ${name} is ${count(shape[axis] ?? 0)} long in ${'xyz'[axis]}, and the limit is ${count(limits[axis] ?? 0)}.`;
    if (axis >= 0) return { code: `${name}-too-large`, error, reason };
  }
  if (sharedBytes <= allowedSharedBytes) return undefined;
  const reason = `it needs ${size(outline.sharedBytes + sharedBytes)} of shared memory for each block, and may have ${size(outline.sharedBytes + allowedSharedBytes)}. For more, first raise cudaFuncAttributeMaxDynamicSharedMemorySize with cudaFuncSetAttribute.`;
  return { code: 'shared-memory-too-large', error: 'cudaErrorInvalidValue', reason };
}

export function blocksPerSm(threads: number, sharedBytes: number): number {
  if (threads > DEVICE.threadsPerBlock) return 0;
  const lanes = Math.ceil(threads / WARP_SIZE) * WARP_SIZE;
  const byShared = DEVICE.sharedBytesPerSm / (sharedBytes + DEVICE.reservedSharedBytes);
  return Math.floor(Math.min(DEVICE.blocksPerSm, DEVICE.threadsPerSm / lanes, byShared));
}
