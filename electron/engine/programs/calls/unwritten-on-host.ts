/** Cells that nothing wrote may be copied to the host, but not used. runtime/library/unwritten.inc watches them. */
import { count, plural } from '#common/base/format';
import { isError } from '#common/judging/allowing';
import { nameOf } from '#common/programs/buffers';
import { shapeText, volume } from '#common/programs/device';
import { findingAt, onLineOf } from '#common/programs/story';
import type { Call, Execution, Handler, MarkedCopy } from '../execution';
import type { Gap } from '../program-addon';
import type { Located } from './copy-checks';

const MOST_MARKED_COPIES = 16;

export function markGaps(
  run: Execution,
  call: Call,
  [target, source]: [Located, Located],
  found: Gap[],
): void {
  const { buffer } = source;
  // A refused launch or a failed copy is cause enough.
  if (
    !buffer ||
    buffer.hasPadding ||
    run.latent.get(buffer)?.length ||
    run.story.findings.some(isError)
  )
    return;
  const gaps = found.map(({ row, begin, end }) => ({
    address: target.address + row * target.pitch + begin,
    offset: source.offset + row * source.pitch + begin,
    bytes: end - begin,
  }));
  for (const { address, bytes } of gaps) {
    // Pinned memory may be protected just now, so it is reached through the arena.
    const place = target.buffer
      ? { from: target.buffer.offset + address - target.buffer.address }
      : { to: address };
    run.orders.push({ kind: 'mark', ...place, bytes });
  }
  run.markedCopies = [
    { call, buffer, writtenBy: buffer.writtenBy, gaps },
    ...run.markedCopies,
  ].slice(0, MOST_MARKED_COPIES);
}

function cause({ buffer, writtenBy }: MarkedCopy): string {
  if (!writtenBy)
    return `No launch has written to ${nameOf(buffer)}, and cudaMalloc does not clear memory. Check which pointers the kernel and the copy are given.`;
  const {
    kernel,
    place,
    shape: { grid, block },
  } = writtenBy;
  const threads = volume(grid) * volume(block);
  const cells = Math.floor(buffer.bytes / (buffer.layout.cellBytes ?? 1));
  const launch = `The launch of ${kernel}${onLineOf(place)}`;
  return threads < cells
    ? `${launch} has ${shapeText(grid)} ${volume(grid) === 1 ? 'block' : 'blocks'} of ${shapeText(block)}, so ${plural(threads, 'thread')} for ${plural(cells, 'element')}. If each takes one, round the number of blocks up: (n + threads - 1) / threads.`
    : `${launch} leaves it out. Check that the threads' indices reach every element: along each axis it is blockIdx times blockDim, plus threadIdx. If some are left out on purpose, give them a value with cudaMemset.`;
}

/** Outside every gap, the mark is one that the host has copied since. */
function cellAt(copies: MarkedCopy[], word: number): [MarkedCopy | undefined, string] {
  for (const copy of copies) {
    const gap = copy.gaps.find(({ address, bytes }) => word >= address && word < address + bytes);
    if (!gap) continue;
    const [offset, { cellBytes }] = [gap.offset + word - gap.address, copy.buffer.layout];
    const name = nameOf(copy.buffer);
    return [
      copy,
      cellBytes ? `${name}[${Math.floor(offset / cellBytes)}]` : `byte ${count(offset)} of ${name}`,
    ];
  }
  const latest = copies.find(({ gaps }) => gaps.length > 0);
  return [latest, latest ? `its copy of an element of ${nameOf(latest.buffer)}` : ''];
}

export const readsMark: Handler = (run, call) => {
  const [copy, cell] = cellAt(run.markedCopies, call.args[0] ?? 0);
  if (!copy) return;
  const message = `The host uses ${cell}${onLineOf(call.place)}, from the ${copy.call.name}${onLineOf(copy.call.place)}, but nothing has written it. ${cause(copy)}`;
  Object.assign(call.step, { kind: 'host', call: `reads ${cell}`, buffer: copy.buffer.number });
  const places = [call.place, copy.call.place, copy.writtenBy?.place];
  run.report(call, findingAt('error', 'unwritten-cells', message, ...places));
};
