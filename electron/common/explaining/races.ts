/** Two accesses that nothing puts in order, and what would. */
import { sameJson, unique } from '../base/collections';
import { list } from '../base/format';
import type { Actor, KernelFault, Replay } from '../model/facts';
import { WARP_SIZE } from '../model/geometry';
import type { Finding } from '../model/run';
import {
  capitalised,
  elementName,
  involving,
  lineOf,
  linesInWords,
  onLine,
  rankOf,
  sentences,
  symbolOf,
  threadAndBlock,
  threadName,
  usersLines,
  VERBS,
} from './naming';
import { lostUpdate } from './lost-update';

/** `first` is the access that the source means to come first, whichever did in the replay. */
interface Race {
  fault: KernelFault;
  first: Actor;
  second: Actor;
  reach: 'blocks' | 'warps' | 'lanes';
}

const REACHES: Race['reach'][] = ['warps', 'blocks', 'lanes'];

function raceOf(replay: Replay, fault: KernelFault): Race {
  const { actor, other = actor } = fault;
  const warpOf = (one: Actor): number => Math.floor(rankOf(replay, one) / WARP_SIZE);
  const inOneWarp = warpOf(actor) === warpOf(other);
  const reach = !sameJson(actor.block, other.block) ? 'blocks' : inOneWarp ? 'lanes' : 'warps';
  const [top, bottom] =
    (lineOf(actor) ?? 0) < (lineOf(other) ?? 0) ? [actor, other] : [other, actor];
  // With a barrier between the two lines, it is the loop's next turn that comes too soon.
  const wraps = usersLines(replay.outline.barriers).some(
    (line) => line > (lineOf(top) ?? 0) && line < (lineOf(bottom) ?? 0),
  );
  if (fault.detail === 'unfenced') return { fault, first: other, second: actor, reach };
  const [first, second] = wraps && reach !== 'blocks' ? [bottom, top] : [top, bottom];
  return { fault, first, second, reach };
}

const linesOfRace = ({ first, second }: Race): number[] =>
  [lineOf(second), lineOf(first)].filter((line) => line !== undefined);

/** Races that meet on a line are mended together. The most telling of each group comes first. */
function byCause(races: Race[]): [Race, ...Race[]][] {
  const related = (a: Race, b: Race): boolean =>
    a.fault.location?.space === b.fault.location?.space &&
    linesOfRace(a).some((line) => linesOfRace(b).includes(line));
  // Where all threads give a total its start, the cause is that others are adding to it by then.
  const lacksAtomic = ({ first, second }: Race): number =>
    Number(![first.access, second.access].includes('atomic'));
  const groups: [Race, ...Race[]][] = [];
  for (const race of [...races].sort(
    (a, b) =>
      REACHES.indexOf(a.reach) - REACHES.indexOf(b.reach) || lacksAtomic(a) - lacksAtomic(b),
  )) {
    const group = groups.find((each) => each.some((member) => related(member, race)));
    if (group) group.push(race);
    else groups.push([race]);
  }
  return groups;
}

function whatHappens(replay: Replay, { fault, first, second, reach }: Race): string {
  const named = reach === 'blocks' ? threadAndBlock : threadName;
  const [one, another] = [capitalised(named(replay, second)), named(replay, first)];
  const element = elementName(replay, fault.location);
  if (second.access === 'load')
    return `${one} reads ${element}${onLine(second)}, and ${another} may or may not have written it by then${onLine(first)}.`;
  if (first.access === 'load')
    return `${one} overwrites ${element}${onLine(second)} while ${another} may still be reading it${onLine(first)}.`;
  return `${one} ${VERBS[second.access]} ${element}${onLine(second)} while ${another} ${VERBS[first.access]} it${onLine(first)}, so one of the two is lost.`;
}

const ATOMIC = 'If they add to one total, use atomicAdd.';
const OWN_PLACE =
  'If a thread needs the value from just before its own update, that is what the atomic function returns.';
const ANOTHER_ARRAY = 'write to another array than the one that is read';

function remedyAcrossBlocks({ first, second }: Race): string {
  const accesses = [first.access, second.access];
  const advice = accesses.includes('atomic')
    ? accesses.includes('store')
      ? 'Give a total its starting value before the launch, as cudaMemset does.'
      : 'A total is complete only once the launch has ended, so read it in a second one. ' +
        OWN_PLACE
    : accesses.includes('load')
      ? `If one needs the other's result, use two launches. Otherwise ${ANOTHER_ARRAY}.`
      : `${ATOMIC} Otherwise give each thread a cell of its own.`;
  return `Blocks run in any order, and __syncthreads() does not reach across them. ${advice}`;
}

function remedyOnOneLine({ first, second, fault }: Race): string {
  if (fault.detail === 'unfenced') return ATOMIC;
  if (![first.access, second.access].includes('load'))
    return `${ATOMIC} Otherwise give each thread a cell of its own, or let only one of them write.`;
  return fault.location?.space === 'shared'
    ? `If one needs the other's result, put __syncthreads() between the steps. If it needs the old value, read that into a variable, call __syncthreads(), and then write.`
    : `${capitalised(ANOTHER_ARRAY)}.`;
}

function remedy([race, ...others]: [Race, ...Race[]]): string {
  const { first, second, reach } = race;
  const isStoreWithAtomic = sameJson([first.access, second.access].sort(), ['atomic', 'store']);
  if (isStoreWithAtomic && reach !== 'blocks' && lineOf(first) === lineOf(second))
    return 'An atomic function changes the cell by itself, and returns the old value. Do not store that back.';
  const mayUnlock =
    isStoreWithAtomic && first.access === 'atomic'
      ? ' If the write frees a lock, call __threadfence() and then atomicExch instead.'
      : '';
  if (reach === 'blocks') return remedyAcrossBlocks(race) + mayUnlock;
  if (lineOf(first) === lineOf(second)) return remedyOnOneLine(race);
  const sameWay = others.filter((each) => lineOf(each.second) === lineOf(second));
  const [from = 0, to = 0] = [lineOf(first), lineOf(second)];
  const between = sameWay.map((each) => lineOf(each.first) ?? 0).filter((line) => line < to);
  const readsTotal = first.access === 'atomic' && second.access === 'load';
  const inOneWarp = reach === 'lanes' ? ' Where only one warp is at work, __syncwarp() does.' : '';
  const worksInPlace = race.fault.location?.space === 'global' && first.access === 'load';
  return `${worksInPlace ? `${capitalised(ANOTHER_ARRAY)}. Within one block, you can also put` : 'Put'} __syncthreads() after line ${Math.max(from, ...between)}, where every thread of the block comes to it.${inOneWarp}${mayUnlock}${readsTotal ? ` ${OWN_PLACE}` : ''}`;
}

function findingOf(replay: Replay, group: [Race, ...Race[]]): Finding {
  const [race] = group;
  const { fault, first, second } = race;
  const element = elementName(replay, fault.location);
  const others = group.filter((each) =>
    linesOfRace(each).some((line) => !linesOfRace(race).includes(line)),
  );
  const nameOf = (each: Race): string => symbolOf(replay, each.fault.location?.name ?? '').name;
  const names = unique(others.map(nameOf));
  const moreLines = others.flatMap(linesOfRace).filter((line) => !linesOfRace(race).includes(line));
  return {
    code: 'data-race',
    severity: 'error',
    message: sentences(
      whatHappens(replay, race),
      others.length > 0 &&
        (sameJson(names, [nameOf(race)])
          ? `The same happens on ${linesInWords(moreLines)}.`
          : `The same goes for ${list(names)} on ${linesInWords(moreLines)}.`),
      race.reach === 'lanes' && 'Even the threads of one warp need not keep in step.',
      remedy(group),
      fault.detail === 'unfenced' &&
        `If a flag or a lock is meant to keep them in order, put __threadfence() between the write${onLine(first)} and the signal that follows it.`,
    ),
    ...involving(
      [second, first].map((actor) => [actor, `${VERBS[actor.access]} ${element}`]),
      moreLines,
    ),
  };
}

/** A flag or a lock puts the two in order, but the reader's cache need not know. */
function staleRead(replay: Replay, { actor, other = actor, location }: KernelFault): Finding {
  const element = elementName(replay, location);
  return {
    code: 'data-race',
    severity: 'error',
    message: `${capitalised(threadAndBlock(replay, actor))} waits for its turn, and then reads ${element}${onLine(actor)}. But its cache may still hold a copy from before ${threadAndBlock(replay, other)} wrote it${onLine(other)}. Put __threadfence() between the wait and the read.`,
    ...involving([
      [actor, `reads ${element}`],
      [other, `writes ${element}`],
    ]),
  };
}

export function raceFindings(replay: Replay, faults: KernelFault[]): Finding[] {
  const isStale = ({ detail }: KernelFault): boolean => detail === 'stale';
  const races = faults.filter((fault) => !isStale(fault)).map((fault) => raceOf(replay, fault));
  const stale = faults.find(isStale);
  return [
    ...byCause(races).map(
      (group) =>
        lostUpdate(
          replay,
          group.map(({ fault }) => fault),
        ) ?? findingOf(replay, group),
    ),
    ...(stale ? [staleRead(replay, stale)] : []),
  ];
}

export function sameValueRace(
  replay: Replay,
  { actor, other = actor, location, count }: KernelFault,
  leavesCells: boolean,
): Finding {
  const element = elementName(replay, location);
  const isOneBlock = sameJson(actor.block, other.block);
  const named = isOneBlock ? threadName : threadAndBlock;
  const repeatsBlock = !isOneBlock && sameJson(actor.thread, other.thread) && count >= WARP_SIZE;
  const verdict =
    (leavesCells || repeatsBlock) && location?.space === 'global'
      ? `So they work out the same index${leavesCells ? ', while other cells get no thread' : ''}. Check how it uses ${isOneBlock ? 'threadIdx' : 'blockIdx'}: along each axis it is blockIdx times blockDim, plus threadIdx.`
      : 'The answer is the same, but one of them would do. If the other is a spare thread, it needs a guard.';
  return {
    code: 'same-value-race',
    severity: 'note',
    message: `${capitalised(named(replay, actor))} writes ${element}${onLine(actor)}, and ${named(replay, other)} writes the same value to it. ${verdict}`,
    ...involving([actor, other].map((each) => [each, `writes ${element}`])),
  };
}
