/** Allocating and freeing, and what can be asked about memory. */
import { sum } from '#common/base/collections';
import { isAllocated, isHostVisible, nameOf, type Buffer } from '#common/programs/buffers';
import { DEVICE } from '#common/programs/device';
import { findingAt, onLineOf } from '#common/programs/story';
import { asInt, asWord } from '../channel';
import {
  CallFailed,
  mistake,
  Stopped,
  type Call,
  type Execution,
  type Handler,
} from '../execution';
import { requireDevice } from './devices';
import type { FindingCode } from '#common/model/finding-codes';

const CPU = -1;
/** Each launch looks at every buffer, and each takes mappings, of which systems allow only so many. */
const MOST_LIVE_BUFFERS = 20_000;
const MEMORY_TYPES = { pinned: 1, device: 2, variable: 2, constant: 2, managed: 3 };

const freeBytes = ({ buffers }: Execution): number =>
  DEVICE.memoryBytes -
  sum([...buffers.live].filter(({ kind }) => kind !== 'pinned').map(({ bytes }) => bytes));

async function allocate(
  run: Execution,
  call: Call,
  kind: Buffer['kind'],
  bytes = 0,
): Promise<Buffer | undefined> {
  const {
    args: [result],
    step,
    place,
    host,
  } = call;
  Object.assign(step, { kind: 'allocate', bytes: Math.max(0, bytes) });
  run.answer(result, asWord(0));
  if (bytes === 0) return undefined;
  if (bytes < 0 || bytes > freeBytes(run)) throw new CallFailed('cudaErrorMemoryAllocation');
  if (run.buffers.live.size >= MOST_LIVE_BUFFERS) {
    const message = `The program has more buffers at once than the emulator follows. Allocate one large one in place of many small ones.`;
    throw new Stopped('unavailable', findingAt('note', 'unsupported', message, place));
  }
  const buffer = await run.allocate({ kind, bytes, place, name: host.variable });
  step.buffer = buffer.number;
  run.answer(result, asWord(buffer.address));
  return buffer;
}

const allocating =
  (kind: Buffer['kind']): Handler =>
  async (run, call) =>
    void (await allocate(run, call, kind, call.args[1]));

/** Freeing waits for the whole device, unless it takes its turn in a stream. */
async function free(run: Execution, call: Call, isOfHost: boolean, waits = true): Promise<void> {
  const {
    args: [address = 0],
    step,
    place,
  } = call;
  step.kind = 'free';
  if (address === 0) return;
  const buffer = run.buffers.at(address);
  const fail = (code: FindingCode, story: string) =>
    mistake(call, 'cudaErrorInvalidValue', code, story, buffer?.freedAt ?? buffer?.place);
  if (!buffer)
    throw fail(
      'host-pointer',
      `is given a pointer that did not come from ${isOfHost ? 'cudaMallocHost' : 'cudaMalloc'}. Give memory from malloc to free, and memory from new to delete.`,
    );
  Object.assign(step, { buffer: buffer.number, bytes: buffer.bytes });
  const name = nameOf(buffer);
  if (buffer.freedAt)
    throw fail(
      'use-after-free',
      `frees ${name} a second time: it was freed${onLineOf(buffer.freedAt)}.`,
    );
  if (address !== buffer.address || !isAllocated(buffer))
    throw fail('cuda-error', `is given a pointer into ${name} that no allocation returned.`);
  if (isOfHost !== (buffer.kind === 'pinned'))
    throw fail(
      'cuda-error',
      `is given ${name}, which is ${buffer.kind} memory. Free that with ${isOfHost ? 'cudaFree' : 'cudaFreeHost'}.`,
    );
  if (waits) run.wait(run.streams.endOfAll());
  await run.release(buffer, place);
}

/** Prefetching and advice change only how fast a GPU is. */
function requireManaged(run: Execution, call: Call, device = CPU): void {
  const [address = 0, bytes = 0] = call.args;
  const buffer = run.buffers.at(address);
  Object.assign(call.step, { kind: 'other', buffer: buffer?.number, bytes: Math.max(0, bytes) });
  if (device !== CPU) requireDevice(device);
  const isInside =
    buffer &&
    address >= buffer.address &&
    bytes > 0 &&
    address + bytes <= buffer.address + buffer.bytes;
  if (!isInside || buffer.kind !== 'managed' || buffer.freedAt)
    throw new CallFailed('cudaErrorInvalidValue');
}

export const memoryCalls: Record<string, Handler> = {
  cudaMalloc: allocating('device'),
  cudaMallocAsync: allocating('device'),
  cudaMallocManaged: allocating('managed'),
  cudaMallocHost: allocating('pinned'),
  cudaHostAlloc: allocating('pinned'),
  async cudaMallocPitch(run, call) {
    const [, result, width = 0, height = 0] = call.args;
    const pitchBytes = Math.ceil(width / DEVICE.pitchAlignment) * DEVICE.pitchAlignment;
    const buffer = await allocate(run, call, 'device', width < 0 ? -1 : pitchBytes * height);
    if (buffer) buffer.layout = { pitchBytes, rowBytes: width };
    run.answer(result, asWord(pitchBytes));
  },

  cudaFree: (run, call) => free(run, call, false),
  cudaFreeAsync: (run, call) => free(run, call, false, false),
  cudaFreeHost: (run, call) => free(run, call, true),

  cudaMemPrefetchAsync: (run, call) => requireManaged(run, call, call.args[2]),
  // Some kinds of advice ignore the device.
  cudaMemAdvise: (run, call) => requireManaged(run, call),

  // Such memory stays the program's own, so copies take it for pageable.
  cudaHostRegister({ registeredOnHost }, { args: [address = 0] }) {
    if (registeredOnHost.has(address)) throw new CallFailed('cudaErrorHostMemoryAlreadyRegistered');
    registeredOnHost.add(address);
  },
  cudaHostUnregister({ registeredOnHost }, { args: [address = 0] }) {
    if (!registeredOnHost.delete(address)) throw new CallFailed('cudaErrorHostMemoryNotRegistered');
  },
  cudaHostGetDevicePointer(run, { args: [result, address = 0], place }) {
    const message =
      'The emulator cannot map memory from cudaHostRegister for a kernel. It can that of cudaHostAlloc.';
    if (run.registeredOnHost.has(address))
      throw new Stopped('unavailable', findingAt('note', 'unsupported', message, place));
    if (run.buffers.at(address)?.kind !== 'pinned') throw new CallFailed('cudaErrorInvalidValue');
    run.answer(result, asWord(address));
  },

  cudaMemGetInfo(run, { args: [freeResult, totalResult] }) {
    if (freeResult) run.answer(freeResult, asWord(freeBytes(run)));
    if (totalResult) run.answer(totalResult, asWord(DEVICE.memoryBytes));
  },
  cudaPointerGetAttributes(run, { args: [result, address = 0] }) {
    const found = run.buffers.at(address);
    const buffer = found?.freedAt ? undefined : found;
    const pointers = asWord(buffer ? address : 0, !buffer || isHostVisible(buffer) ? address : 0);
    run.answer(
      result,
      Uint8Array.of(...asInt(buffer ? MEMORY_TYPES[buffer.kind] : 0, buffer ? 0 : -2), ...pointers),
    );
  },
};
