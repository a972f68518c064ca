/** What one warp touches at one access, and a sentence on what that costs. */
import { groupBy, leastBy, range, sum, unique } from '../../base/collections';
import { count, plural } from '../../base/format';
import type { WarpSite, WarpStep } from '../../model/replay';
import { WARP_SIZE } from '../../model/geometry';

export const SECTOR_BYTES = 32;
const BANKS = 32;
export const WORD_BYTES = 4;
/** No instruction moves more for a lane. */
const MOST_LANE_BYTES = 16;

export const lanesIn = (mask: number): number[] =>
  range(WARP_SIZE).filter((lane) => (mask >>> lane) & 1);

const offsetWithin = (offset: number, size: number): number => ((offset % size) + size) % size;

/** A sector of global memory or a word of shared memory. */
export interface Unit {
  /** Counted from the start of the array. */
  index: number;
  lanes: number[];
  /** The bytes of it that are wanted. */
  bytes: number[];
}

/** In the order of their addresses. */
export function unitsTouched({ bytes = WORD_BYTES, space }: WarpSite, step: WarpStep): Unit[] {
  const size = space === 'shared' ? WORD_BYTES : SECTOR_BYTES;
  const touches = lanesIn(step.active).flatMap((lane) =>
    range(Math.min(bytes, MOST_LANE_BYTES)).map((byte) => ({
      lane,
      offset: (step.offsets?.[lane] ?? 0) + byte,
    })),
  );
  return [...groupBy(touches, ({ offset }) => String(Math.floor(offset / size)))]
    .map(([index, group]) => ({
      index: Number(index),
      lanes: unique(group.map(({ lane }) => lane)),
      bytes: unique(group.map(({ offset }) => offsetWithin(offset, size))),
    }))
    .sort((a, b) => a.index - b.index);
}

export const wordsByBank = (words: Unit[]): Unit[][] =>
  range(BANKS).map((bank) => words.filter(({ index }) => offsetWithin(index, BANKS) === bank));

/** The bytes from one active lane's address to the next one's, if that is most often the same. */
function strideOf({ active, offsets = [] }: WarpStep): number | undefined {
  const addresses = lanesIn(active).map((lane) => offsets[lane] ?? 0);
  const gaps = addresses.slice(1).map((address, at) => Math.abs(address - (addresses[at] ?? 0)));
  const usual = leastBy([...groupBy(gaps, String).values()], ({ length }) => -length) ?? [];
  return 2 * usual.length > gaps.length ? usual[0] : undefined;
}

function ofBranch({ active, taken = 0 }: WarpStep): string {
  const [all, jumped] = [lanesIn(active).length, lanesIn(active & taken).length];
  return jumped === 0 || jumped === all
    ? 'Every active lane goes the same way, so the warp runs only one path.'
    : `The warp parts, with ${plural(all - jumped, 'lane')} going one way and ${jumped} the other, so it runs both paths, one after the other.`;
}

function ofShared(site: WarpSite, step: WarpStep): string {
  const { cost = 0, idealCost = cost, active } = step;
  const words = unitsTouched(site, step);
  const takes = `this takes ${plural(cost, 'wavefront')}`;
  if (cost <= idealCost) {
    const why =
      words.length === 1 && lanesIn(active).length > 1
        ? 'Every active lane wants the same word'
        : words.some(({ lanes }) => lanes.length > 1)
          ? 'Lanes that want the same word get it together'
          : 'No lane waits for another at its bank';
    return `${why}, so ${takes}, the least possible.`;
  }
  const depths = wordsByBank(words).map(({ length }) => length);
  const deepest = Math.max(...depths);
  const why =
    deepest === cost
      ? `${deepest} different words wait in bank ${depths.indexOf(deepest)}, and a bank serves one word at a time`
      : `With ${plural(site.bytes ?? WORD_BYTES, 'byte')} a lane the warp is served in parts, and in each a bank serves one word at a time`;
  return `${why}, so ${takes} where ${count(idealCost)} would do.`;
}

function ofGlobal(site: WarpSite, step: WarpStep): string {
  const sectors = unitsTouched(site, step);
  const { cost = sectors.length, idealCost = cost } = step;
  const wanted = plural(sum(sectors.map(({ bytes }) => bytes.length)), 'byte');
  const moves = `${plural(cost, 'sector')} of ${SECTOR_BYTES} bytes`;
  const lanes = lanesIn(step.active);
  const addresses = unique(lanes.map((lane) => step.offsets?.[lane])).length;
  if (site.kind === 'atomic' && addresses < lanes.length)
    return `${lanes.length} lanes update ${addresses === 1 ? 'one address' : `only ${addresses} addresses`}, and atomics on the same address take turns.`;
  if (cost <= idealCost) return `The warp's ${wanted} fit in ${moves}, the least possible.`;
  const stride = strideOf(step) ?? 0;
  const why =
    stride > (site.bytes ?? WORD_BYTES)
      ? `Neighbouring lanes are ${count(stride)} bytes apart`
      : 'The addresses do not fill whole sectors';
  return `${why}, so the warp moves ${moves} to use ${wanted}, where ${plural(idealCost, 'sector')} would do.`;
}

export function warpSentence(site: WarpSite, step: WarpStep): string {
  if (site.kind === 'branch') return ofBranch(step);
  return site.space === 'shared' ? ofShared(site, step) : ofGlobal(site, step);
}
