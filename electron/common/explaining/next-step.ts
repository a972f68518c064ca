/**
 * Advice to do the work in another way. Whether that pays depends on the problem, so a problem gets
 * only the kinds that its own kernels teach.
 */
import { groupBy, leastBy, range, sum } from '../base/collections';
import { count, times } from '../base/format';
import {
  isOfProblem,
  type LineCounts,
  type ProblemReplay,
  type Replay,
  type SeenStep,
} from '../model/facts';
import { area, WARP_SIZE } from '../model/geometry';
import { problemOf } from '../model/problems/catalogue';
import { bytesIn } from '../model/problems/layout';
import { itemsIn } from '../model/problems/problem';
import type { Finding } from '../model/run';
import { isUsersLine, symbolOf } from './naming';

type Adviser = (replay: ProblemReplay) => { line: number; message: string } | undefined;
type Measure = (line: LineCounts) => number;

const SECTOR_BYTES = 32;
const CONSTANT_MEMORY_BYTES = 64 * 1024;
/** Fewer turns of a loop than this are not worth a change. */
const FEWEST_TURNS = 4;
/** A tile with the widest halo stays below this many times the data. */
const MOST_TRAFFIC = 4;
const MOST_MERGES_AN_ITEM = 0.25;
/** A tree that is walked up and down takes about 9. */
const MOST_SHARED_ACCESSES_AN_ITEM = 16;

const lanesOf = ({ active }: SeenStep): number[] =>
  range(WARP_SIZE).filter((lane) => (active >>> lane) & 1);

const loadsFrom = (
  { facts }: ProblemReplay,
  space: SeenStep['space'],
): [SeenStep, ...SeenStep[]][] =>
  [
    ...groupBy(
      facts.steps.filter(
        (step) => step.access === 'load' && step.space === space && isUsersLine(step.place),
      ),
      ({ site }) => String(site),
    ).values(),
  ] as [SeenStep, ...SeenStep[]][];

/** The line with the most, and what all blocks of the launch would count together. */
function tally(
  { facts, launch }: ProblemReplay,
  measure: Measure,
): { line: number; total: number } {
  const most = leastBy(facts.costs.filter(isUsersLine), (line) => -measure(line));
  const share = facts.blocksAnalysed / area(launch.grid);
  return { line: most?.line ?? 0, total: most ? sum(facts.costs.map(measure)) / share : 0 };
}

/** A launch with more threads than items has waste of its own, which no other method would mend. */
const itemsOf = (replay: ProblemReplay): number =>
  Math.max(itemsIn(problemOf(replay).domain(replay.params)), area(replay.launch.block));

const uniformLoads: Adviser = (replay) => {
  const isUniform = (step: SeenStep): boolean =>
    new Set(lanesOf(step).map((lane) => step.offsets[lane])).size === 1;
  const [step] =
    loadsFrom(replay, 'global').find(
      (steps) =>
        steps.every(isUniform) &&
        steps.every(({ offsets: [first = 0] }) => first < CONSTANT_MEMORY_BYTES) &&
        steps.some((each) => each.turn + 1 >= FEWEST_TURNS && lanesOf(each).length > WARP_SIZE / 2),
    ) ?? [];
  return (
    step && {
      line: step.place.line,
      message: `all threads of a warp read the same element of ${symbolOf(replay, step.name).name} at every turn, and each time it comes from global memory. Constant memory is made for that: keep the array in a __constant__ variable, whose cache hands one value to the whole warp.`,
    }
  );
};

const repeatedLoads: Adviser = (replay) => {
  const { line, total } = tally(replay, ({ idealSectors }) => idealSectors);
  const data = bytesIn(problemOf(replay).layout(replay.params).arrays);
  const traffic = (total * SECTOR_BYTES) / data;
  if (traffic < MOST_TRAFFIC || itemsOf(replay) <= area(replay.launch.block)) return undefined;
  return {
    line,
    message: `threads fetch cells from global memory that they or their neighbours have fetched already, so the kernel moves at least ${times(traffic, 'round')} the bytes of its arrays. Let the block load them once, into a tile in shared memory.`,
  };
};

const treeInOneWarp: Adviser = (replay) => {
  const loneTurns = (steps: SeenStep[]): number =>
    steps.filter(
      ({ turn, warp }) => !steps.some((other) => other.turn === turn && other.warp !== warp),
    ).length;
  const steps = loadsFrom(replay, 'shared').find(
    (each) => loneTurns(each) >= FEWEST_TURNS && each.some(({ warp }) => warp !== each[0].warp),
  );
  return (
    steps && {
      line: steps[0].place.line,
      message: `one warp takes the last steps alone, with fewer lanes at each, and still goes through shared memory. The threads of a warp can read each other's registers, with no barrier: add up each warp's values with __shfl_down_sync.`,
    }
  );
};

const tooManyMerges: Adviser = (replay) => {
  const { line, total } = tally(replay, ({ atomicLanes }) => atomicLanes);
  const blocks = area(replay.launch.grid);
  const hasOwnCopy = replay.facts.costs.some(({ sharedAccesses }) => sharedAccesses > 0);
  if (!hasOwnCopy || blocks < FEWEST_TURNS || total < MOST_MERGES_AN_ITEM * itemsOf(replay))
    return undefined;
  return {
    line,
    message: `each block makes about ${count(Math.round(total / blocks))} atomic operations in global memory to hand in its results, for only ${count(Math.round(itemsOf(replay) / blocks))} cells of input. Use fewer blocks, and let each thread take many cells in a loop.`,
  };
};

const redundantWork: Adviser = (replay) => {
  const { line, total } = tally(replay, ({ sharedAccesses }) => sharedAccesses);
  const each = (total * WARP_SIZE) / itemsOf(replay);
  if (each < MOST_SHARED_ACCESSES_AN_ITEM) return undefined;
  return {
    line,
    message: `nearly every thread works at every step, so each cell takes about ${Math.round(each)} accesses to shared memory. Most of that adds up the same cells again. In a tree, each step has half the work of the one before: go up one, and then down it.`,
  };
};

const ADVISERS: [Finding['code'], Adviser][] = [
  ['uniform-loads', uniformLoads],
  ['repeated-loads', repeatedLoads],
  ['tree-in-one-warp', treeInOneWarp],
  ['too-many-merges', tooManyMerges],
  ['redundant-work', redundantWork],
];

/** One step at a time, so it is the first that is due, and none while there is a mistake to mend. */
export function nextStep(replay: Replay): Finding | undefined {
  if (!isOfProblem(replay) || replay.facts.faults.length > 0) return undefined;
  const taught = problemOf(replay).textbookKernels.flatMap(({ teaches = [] }) => teaches);
  for (const [code, advise] of ADVISERS) {
    const { line, message } = (taught.includes(code) && advise(replay)) || {};
    if (line)
      return { code, severity: 'note', message: `On line ${line}, ${message}`, lines: [line] };
  }
  return undefined;
}
