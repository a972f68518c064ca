/** Accesses that go wrong in one thread alone. Each function takes the faults that share a cause. */
import { problemOf } from '../model/problems/catalogue';
import { itemsIn } from '../model/problems/problem';
import { count, plural } from '../base/format';
import { isOfProblem, type Actor, type KernelFault, type Replay } from '../model/facts';
import type { Finding } from '../model/run';
import {
  capitalised,
  elementName,
  involving,
  lineOf,
  linesInWords,
  onLine,
  sentences,
  symbolOf,
  threadAndBlock,
  usersLines,
  VERBS,
} from './naming';
import type { FindingCode } from '../model/finding-codes';

export type Faults = [KernelFault, ...KernelFault[]];

const LARGEST_INT = 2 ** 31 - 1;

/** `story` goes on from "Thread 3 of block 0 reads a[7] on line 5". */
function accessFinding(
  code: FindingCode,
  replay: Replay,
  [{ actor, location }, ...others]: Faults,
  [story, remedy]: [string, string],
  moreLines: (number | undefined)[] = [],
): Finding {
  const verb = code === 'uninitialized-read' ? 'reads' : VERBS[actor.access];
  const action = `${verb} ${elementName(replay, location)}`;
  const otherLines = others
    .flatMap((fault) => lineOf(fault.actor) ?? [])
    .filter((line) => line !== lineOf(actor));
  return {
    code,
    severity: 'error',
    message: sentences(
      `${capitalised(threadAndBlock(replay, actor))} ${action}${onLine(actor)}${story}`,
      otherLines.length > 0 && `The same happens on ${linesInWords(otherLines)}.`,
      remedy,
    ),
    ...involving([[actor, action]], [...otherLines, ...moreLines]),
  };
}

const CONSEQUENCES: Record<string, string> = {
  branch: 'decides a branch',
  address: 'decides an address',
  output: 'reaches the output',
  total: 'goes into a total',
};

function howToWrite(replay: Replay, { location }: KernelFault, leftAt: number | undefined): string {
  if (leftAt)
    return `Threads that would have written it returned on line ${leftAt}. Keep them until the last __syncthreads(): let them store a zero, and guard only their reads and writes of global memory.`;
  if (location?.space === 'shared')
    return 'Shared memory does not start at zero. Write every element that is read, and then call __syncthreads().';
  if (location?.space === 'global')
    return (
      symbolOf(replay, location.name).howToFill ??
      'An output starts with whatever was there before. Work in a local variable that starts at 0, and store it once.'
    );
  if (location?.space === 'local' && !location.name)
    return 'Each thread has such an array to itself, and it does not start at zero. Give it values first, or if the block is meant to fill it together, declare it __shared__.';
  const ofStruct =
    location && location.offset < 0 ? ', or if it is a curandState, call curand_init on it' : '';
  return `A variable does not start at zero. Give it a value where it is declared${ofStruct}.`;
}

export function unwrittenRead(replay: Replay, faults: Faults): Finding {
  const [fault] = faults;
  const { other, detail } = fault;
  const [leftAt] = usersLines(fault.leftAt ? [fault.leftAt] : []);
  const where = other && lineOf(other) !== lineOf(fault.actor) ? onLine(other) : '';
  const story = ` before anything has written it, and that value ${CONSEQUENCES[detail] ?? 'is used'}${where}.`;
  return accessFinding(
    'uninitialized-read',
    replay,
    faults,
    [story, howToWrite(replay, fault, leftAt)],
    [leftAt],
  );
}

const OVERFLOWS = `An int ends at ${count(LARGEST_INT)} and then turns negative. Work the index out in size_t, as in size_t(row) * cols + col.`;

function howToStayInArray({ launch }: Replay, { block }: Actor, elements: number): string {
  const long = launch.grid.flatMap((blocks, axis) =>
    blocks > 1 ? [block[axis] === blocks - 1] : [],
  );
  const last = `The last index is ${count(Math.floor(elements) - 1)}`;
  return long.length === 0 || long.includes(true)
    ? `Check the index against the size first, since the last blocks may hang over the edge. ${last}, so if there is such a check, look for <= in place of <, or a wrong size.`
    : `${last}. This is not one of the grid's last blocks, so check how the index is worked out, and that the grid is no larger than the data needs.`;
}

function howToStayInside(replay: Replay, { actor, location }: KernelFault): string {
  if (!location || location.space === 'nowhere')
    return isOfProblem(replay) && itemsIn(problemOf(replay).domain(replay.params)) > LARGEST_INT
      ? OVERFLOWS
      : 'Look for a pointer that was never set, or an index that is far off.';
  const { space, offset, sizeBytes } = location;
  const { elementBytes, dimensions } = symbolOf(replay, location.name);
  const index = offset / elementBytes;
  if (space === 'local')
    return 'Check the index against the size of the array. A pointer to a local array is good only until its function returns.';
  if (offset < 0)
    return sizeBytes / elementBytes > LARGEST_INT
      ? OVERFLOWS
      : 'Check that the index is not below 0, as at the first edge. If it comes from a char, use unsigned char.';
  if (index > LARGEST_INT && index < 2 ** 32 && sizeBytes / elementBytes <= LARGEST_INT)
    return 'An unsigned number, such as threadIdx.x, does not go below 0 but wraps round to 4 billion. Work the index out in int, and check it.';
  if (space === 'global') return howToStayInArray(replay, actor, sizeBytes / elementBytes);
  if (space === 'shared' && actor.block.some((place) => place > 0))
    return 'The first block stays inside it. Each block has a shared array of its own, so index it by threadIdx, without blockIdx. If the index comes from the data, check it against the size.';
  if (space === 'shared' && dimensions[0] === 0)
    return `Dynamic shared memory has only what the launch asks for: check the index, or set ${isOfProblem(replay) ? 'SHARED_BYTES' : 'the third number in <<< >>>'} to its size in bytes, which is elements times sizeof.`;
  return 'Check the index against the size of the array, and that size against the block.';
}

export function outOfBounds(replay: Replay, faults: Faults): Finding {
  const [{ location }] = faults;
  const isLost = !location || location.space === 'nowhere';
  const { name, elementBytes, dimensions } = symbolOf(replay, location?.name ?? '');
  const elements = Math.floor((location?.sizeBytes ?? 0) / elementBytes);
  const size =
    dimensions.length > 1 ? `${dimensions.join(' × ')} elements` : plural(elements, 'element');
  const extent = isLost
    ? ', where there is no memory'
    : location.space !== 'local'
      ? `, but ${name} has ${size}`
      : ', outside its bounds';

  return accessFinding('out-of-bounds', replay, faults, [
    `${extent}.`,
    howToStayInside(replay, faults[0]),
  ]);
}

export function misaligned(replay: Replay, faults: Faults): Finding {
  const { accessBytes = 0, offset = 0 } = faults[0].location ?? {};
  return accessFinding('misaligned-access', replay, faults, [
    ` as part of ${accessBytes} bytes at once. Those must start at a multiple of ${accessBytes} bytes, and these start at ${count(offset)}. A GPU would stop the kernel there.`,
    'Use the wide type only where the index is such a multiple, and single elements elsewhere.',
  ]);
}

export function inputWritten(replay: Replay, faults: Faults): Finding {
  const isConstant = faults[0].location?.space === 'constant';
  return accessFinding('input-modified', replay, faults, [
    isConstant
      ? ', but a kernel cannot change constant memory.'
      : '. That is an input, which the rest of a program may still need.',
    'Work in a local variable, and write only to the output.',
  ]);
}

export const localAtomic = (replay: Replay, [{ actor }]: Faults): Finding => ({
  code: 'local-atomic',
  severity: 'error',
  message: `${capitalised(threadAndBlock(replay, actor))} calls an atomic function${onLine(actor)} on a variable of its own. A GPU has atomics only for global and shared memory. If the block is meant to share the variable, declare it __shared__. Otherwise a plain += does.`,
  ...involving([[actor, 'updates a variable of its own']]),
});
