/** What is to be said once a program has ended, of how it did and of what it left. */
import { groupBy, sum } from '#common/base/collections';
import { bytes, list, plural } from '#common/base/format';
import type { Finding } from '#common/model/run';
import { isAllocated, isHostVisible, nameOf } from '#common/programs/buffers';
import { findingAt, onLineOf } from '#common/programs/story';
import type { Execution } from './execution';
import { MOST_FILE_BYTES } from './scratch';
import type { FindingCode } from '#common/model/finding-codes';

const MOST_NAMED = 4;
const NULL_PAGE_BYTES = 2 ** 20;

const SIGNALS: Record<string, string> = {
  SIGABRT:
    'was aborted{}, as by a failed assert, an exception that nothing caught, or a damaged heap. What it printed last may say which.',
  SIGFPE: 'divided a whole number by zero{}.',
  SIGILL: 'came to an instruction that cannot run{}.',
  SIGXFSZ: `wrote a file of more than ${bytes(MOST_FILE_BYTES, 'round')}{}, which is the limit.`,
};

export function crashFinding({ last, buffers }: Execution, signal: string): Finding {
  const { place = {}, args: [address = 0, isInCall] = [] } = last?.isDying ? last.call : {};
  const where = onLineOf(place);
  const crash = (code: FindingCode, story: string): Finding =>
    findingAt('error', code, `The program ${story}`, place);
  if (signal !== 'SIGSEGV' && signal !== 'SIGBUS')
    return crash(
      'program-crashed',
      (SIGNALS[signal] ?? `was ended by the signal ${signal}{}.`).replace('{}', () => where),
    );
  const buffer = buffers.at(address);
  if (buffer?.freedAt)
    return findingAt(
      'error',
      'use-after-free',
      `The host uses ${nameOf(buffer)}${where}, but that was freed${onLineOf(buffer.freedAt)}.`,
      place,
      buffer.freedAt,
    );
  if (buffer && isHostVisible(buffer))
    return crash(
      'out-of-bounds',
      `crashed${where}, outside the ${plural(buffer.bytes, 'byte')} of ${nameOf(buffer)}.`,
    );
  if (buffer)
    return findingAt(
      'error',
      'device-pointer',
      `The host uses ${nameOf(buffer)}${where}, but that is on the device, where only kernels and CUDA's own functions can reach it. Copy it with cudaMemcpy and free it with cudaFree, or allocate it with cudaMallocManaged.`,
      place,
      buffer.place,
    );
  if (isInCall)
    return crash(
      'program-crashed',
      `crashed within the CUDA call${where}. A pointer to the host's memory is bad, or the size runs past its end.`,
    );
  const cause =
    last?.isDying && address >= 0 && address < NULL_PAGE_BYTES
      ? 'it used a null pointer.'
      : 'it used memory that is not its own. Look for an index that is far off, endless recursion, or an array too large for the stack.';
  return crash('program-crashed', `crashed${where}: ${cause}`);
}

export function exitFinding({ last }: Execution, code: number): Finding {
  const place = last?.call.name === 'exiting' && last.call.host.exits ? last.call.place : {};
  return findingAt(
    'error',
    'exit-status',
    `The program exited with status ${code}${onLineOf(place)}. Anything but 0 says that it failed.`,
    place,
  );
}

export function uncheckedErrors({ unchecked }: Execution): Finding[] {
  return [...groupBy(unchecked, ({ error }) => error).values()].flatMap(([first]) => {
    if (!first) return [];
    const {
      call: { name, place, step },
      error,
    } = first;
    const [what, remedy] =
      step.kind === 'launch'
        ? ['The launch', 'A launch returns nothing: call cudaGetLastError() right after it.']
        : [name, 'Compare what each CUDA call returns with cudaSuccess.'];
    // With no other word of this failure, it is worth more than a note.
    const isExplained = step.findings.length > 0 || /Illegal|Assert|Misaligned|Launch/.test(error);
    const message = `${what}${onLineOf(place)} failed with ${error}, and the program never looked. ${remedy}`;
    return [findingAt(isExplained ? 'note' : 'warning', 'unchecked-error', message, place)];
  });
}

/** Of a program that has come to its end in good order. */
export function leftovers({ buffers, unprinted, sticky }: Execution): Finding[] {
  const leaked = sticky ? [] : [...buffers.live].filter(isAllocated);
  const names = [...groupBy(leaked, nameOf)].map(([name, { length }]) =>
    length > 1 ? `${name} (${length} times)` : name,
  );
  const named = list(
    names.length > MOST_NAMED
      ? [...names.slice(0, MOST_NAMED), `${names.length - MOST_NAMED} more`]
      : names,
  );
  const freeing = leaked.some(({ kind }) => kind === 'pinned')
    ? 'cudaFree, or for pinned memory a cudaFreeHost'
    : 'cudaFree';
  const [lost] = unprinted;
  return [
    lost &&
      findingAt(
        'error',
        'missing-synchronize',
        `The launch${onLineOf(lost.place)} prints, but the program ends without waiting for it, so the text is lost. Call cudaDeviceSynchronize() after it.`,
        lost.place,
      ),
    leaked[0] &&
      findingAt(
        'note',
        'memory-leak',
        `The program never frees ${named}: ${bytes(sum(leaked.map((buffer) => buffer.bytes)))} in all. Give each allocation a ${freeing}.`,
        ...leaked.slice(0, MOST_NAMED).map(({ place }) => place),
      ),
  ].filter((finding) => finding !== undefined);
}
