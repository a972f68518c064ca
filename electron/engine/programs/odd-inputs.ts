/** What a kernel reads may have a value, and still not the one that was meant. */
import { count } from '#common/base/format';
import type { Finding } from '#common/model/run';
import { nameOf, type Buffer } from '#common/programs/buffers';
import { findingAt, onLineOf } from '#common/programs/story';
import { bufferOf, type Asked } from './emulate-launch';
import type { Execution } from './execution';
import type { BufferUse } from './program-addon';

const BYTE_IN_EACH = 0x01010101;

function bytesForCells(buffer: Buffer, { narrowest }: BufferUse): Finding | undefined {
  const { oddMemset, version } = buffer;
  if (oddMemset?.version !== version || narrowest < 4) return undefined;
  const { place, value } = oddMemset;
  const message = `cudaMemset${onLineOf(place)} sets each byte of ${nameOf(buffer)}, not each element, so an int there is ${count(((value & 0xff) * BYTE_IN_EACH) | 0)} and not ${count(value)}. It serves for 0 and -1. For other values use a kernel, or copy them from the host.`;
  return findingAt('warning', 'memset-of-bytes', message, place);
}

async function neverSet(
  { addon }: Execution,
  buffer: Buffer,
  { place }: Asked,
): Promise<Finding | undefined> {
  if (buffer.kind !== 'constant' || buffer.version > 0) return undefined;
  const everyByte = {
    offset: 0,
    rowBytes: 0,
    colBytes: 1,
    height: 1,
    width: buffer.bytes,
    cellBytes: 1,
  };
  if ((await addon.sampleBuffer(buffer.address, everyByte)).bytes.some(Boolean)) return undefined;
  const message = `The launch${onLineOf(place)} reads the __constant__ variable ${nameOf(buffer)}, which is still all zeros. Fill it with cudaMemcpyToSymbol first.`;
  return findingAt('warning', 'constant-never-set', message, place);
}

/** Before the launch's own writes are counted. */
export async function oddInputs(
  run: Execution,
  asked: Asked,
  uses: BufferUse[],
): Promise<Finding[]> {
  const findings: (Finding | undefined)[] = [];
  for (const use of uses.filter(({ loaded, updated }) => loaded ?? updated)) {
    const buffer = bufferOf(run, use);
    findings.push(bytesForCells(buffer, use), await neverSet(run, buffer, asked));
  }
  return findings.filter((finding) => finding !== undefined);
}
