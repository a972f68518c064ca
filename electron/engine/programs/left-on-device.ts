/** Results that a program has worked out, and then left on the device. */
import { count, plural } from '#common/base/format';
import { isError } from '#common/judging/allowing';
import type { Finding } from '#common/model/run';
import { nameOf, type Buffer } from '#common/programs/buffers';
import { findingAt, onLineOf } from '#common/programs/story';
import type { Execution } from './execution';

const POINTER_BYTES = 8;

/** To take only a part is common, as after a sum. So this knows just the two usual slips. */
function slipInSize({ writtenBy, fetched, layout: { cellBytes = 1 } }: Buffer): string | undefined {
  if (!writtenBy || !fetched || fetched.bytes <= cellBytes || fetched.bytes >= writtenBy.bytes)
    return undefined;
  if (fetched.roomBytes >= 0 && fetched.roomBytes < writtenBy.bytes) return undefined;
  if (fetched.bytes * cellBytes === writtenBy.bytes)
    return 'Sizes are in bytes: multiply the number of elements by sizeof.';
  return fetched.bytes === POINTER_BYTES
    ? 'The sizeof of a pointer is 8, whatever it points to.'
    : undefined;
}

function partlyCopied(buffer: Buffer): Finding[] {
  const [{ writtenBy, fetched }, slip] = [buffer, slipInSize(buffer)];
  if (!writtenBy || !fetched || !slip) return [];
  const message = `The launch${onLineOf(writtenBy.place)} writes ${plural(writtenBy.bytes, 'byte')} of ${nameOf(buffer)}, but the ${fetched.call}${onLineOf(fetched.place)} brings back only ${count(fetched.bytes)}. ${slip}`;
  return [findingAt('warning', 'result-not-copied', message, fetched.place, writtenBy.place)];
}

export function leftOnDevice(run: Execution): Finding[] {
  const {
    buffers: { all },
    hasShownResults,
    story,
    solution,
  } = run;
  if (solution || story.findings.some(isError)) return [];
  if (hasShownResults) return all.flatMap(partlyCopied);
  const result = all.findLast(({ writtenBy }) => writtenBy);
  // A program that sends no data is only trying something out.
  if (!result?.writtenBy || !all.some(({ fromHost }) => fromHost)) return [];
  const { place } = result.writtenBy;
  const message = `The launch${onLineOf(place)} writes ${nameOf(result)} on the device, but nothing is ever copied back, so the host sees no result. Call cudaMemcpy with cudaMemcpyDeviceToHost after it.`;
  return [findingAt('warning', 'result-not-copied', message, place)];
}
