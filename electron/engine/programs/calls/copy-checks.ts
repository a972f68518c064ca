/** Whether the two ends of a copy are what its size and direction say. */
import { count, plural } from '#common/base/format';
import { isHostAddress, isHostVisible, nameOf, type Buffer } from '#common/programs/buffers';
import { onLineOf } from '#common/programs/story';
import { CallFailed, mistake, type Call, type Execution } from '../execution';
import type { FindingCode } from '#common/model/finding-codes';

export interface End {
  address: number;
  /** The bytes from there to the end of the host's variable or block, or negative if unknown. */
  bytesToEnd?: number;
  pitch?: number;
}

export interface Extent {
  width: number;
  rows: number;
}

/** Without a buffer, it is in the program's own memory, which CUDA calls pageable. */
export interface Located extends Required<End> {
  buffer?: Buffer;
  offset: number;
  /** From its first byte to its last. */
  reach: number;
}

const KINDS = ['HostToHost', 'HostToDevice', 'DeviceToHost', 'DeviceToDevice', 'Default'];

export function locate(
  run: Execution,
  call: Call,
  role: 'destination' | 'source',
  end: End,
  { width, rows }: Extent,
): Located {
  const { address, bytesToEnd = -1, pitch = width } = end;
  const buffer = run.buffers.at(address);
  const fail = (code: FindingCode, story: string) =>
    mistake(call, 'cudaErrorInvalidValue', code, story, buffer?.freedAt ?? buffer?.place);
  if (!buffer && !isHostAddress(address))
    throw fail(
      'cuda-error',
      `has ${address === 0 ? 'a null pointer' : 'a pointer that was never set'} as its ${role}. Allocate the memory first, and pass cudaMalloc the pointer's address, as in cudaMalloc(&pointer, bytes).`,
    );
  if (buffer?.freedAt)
    throw fail(
      'use-after-free',
      `has ${nameOf(buffer)} as its ${role}, but that was freed${onLineOf(buffer.freedAt)}.`,
    );
  if (width < 0 || rows < 0)
    throw fail(
      'out-of-bounds',
      'is given a size that is negative. An int may have overflowed: work it out in size_t.',
    );
  if (pitch < width)
    throw mistake(
      call,
      call.name.startsWith('cudaMemset') ? 'cudaErrorInvalidValue' : 'cudaErrorInvalidPitchValue',
      'cuda-error',
      `has rows of ${plural(width, 'byte')}, but its ${role}'s pitch is only ${count(pitch)}. Both are in bytes.`,
    );

  const [offset, reach] = [address - (buffer?.address ?? address), (rows - 1) * pitch + width];
  const verb = `${role === 'source' ? 'reads' : 'writes'} ${plural(reach, 'byte')}`;
  if (buffer && (offset < 0 || offset + reach > buffer.bytes))
    throw fail(
      'out-of-bounds',
      `${verb}${offset ? ` from byte ${count(offset)}` : ''} of ${nameOf(buffer)}, which has only ${count(buffer.bytes)}. Both sizes are in bytes: elements times sizeof.${buffer.bytes === 8 ? ' The sizeof of a pointer is 8, whatever it points to.' : ''}`,
    );
  if (!buffer && bytesToEnd >= 0 && reach > bytesToEnd) {
    const hint =
      bytesToEnd === 8
        ? ' If it is a pointer, pass it without &.'
        : ' Check the size that it was allocated with, which is in bytes too.';
    throw fail(
      'out-of-bounds',
      `${verb} of the host's memory, but its ${role} has only ${count(bytesToEnd)}.${hint}`,
    );
  }
  return { address, bytesToEnd, pitch, buffer, offset, reach };
}

const isDeviceOnly = (buffer?: Buffer): boolean => buffer !== undefined && !isHostVisible(buffer);

/** Managed and pinned memory may stand at either end of any copy. */
export function checkDirection(
  run: Execution,
  call: Call,
  [to, from]: [End, End],
  kind: number,
): void {
  if (!KINDS[kind]) throw new CallFailed('cudaErrorInvalidMemcpyDirection');
  const [target, source] = [run.buffers.at(to.address), run.buffers.at(from.address)];
  const [toDevice, fromDevice] = [kind === 1 || kind === 3, kind === 2 || kind === 3];
  const fits = (buffer: Buffer | undefined, onDevice: boolean, { address }: End): boolean =>
    onDevice ? buffer !== undefined || !isHostAddress(address) : !isDeviceOnly(buffer);
  if (KINDS[kind] === 'Default' || (fits(target, toDevice, to) && fits(source, fromDevice, from)))
    return;

  const said = `says cudaMemcpy${KINDS[kind]}, but`;
  if (!target && !source)
    throw mistake(
      call,
      'cudaErrorInvalidValue',
      'host-pointer',
      `${said} both of its pointers are to the host's memory. Pass the one from cudaMalloc, without &.`,
    );
  const where = (buffer?: Buffer): string =>
    buffer ? `${nameOf(buffer)} on the device` : 'the host';
  const right = KINDS[(source ? 2 : 0) + (target ? 1 : 0)];
  const purpose = target ? `fill ${nameOf(target)}` : 'bring it to the host';
  throw mistake(
    call,
    'cudaErrorInvalidValue',
    'wrong-copy-direction',
    `${said} it copies from ${where(source)} to ${where(target)}. The destination comes first. To copy the other way, swap the pointers. Only if you mean to ${purpose}, write cudaMemcpy${right}.`,
  );
}
