/**
 * How much of a launch the emulator runs. It follows from counts and the budget, never from the
 * clock or the number of cores, so the same request gives the same findings everywhere.
 */
import { clamp, range } from '../base/collections';
import type { Pair } from '../base/params/param';
import { area } from '../model/geometry';
import type { BlockLimits } from '../model/facts';
import type { RunOptions } from '../model/request-schema';

export interface ReplayScope {
  /** The blocks that get the costly analyses, in ascending order. Without a list, all do. */
  analysed?: number[];
  /** Runs only those, on buffers of their own, so there is no output to judge. */
  skipsOthers: boolean;
  /** Saves the memory in which races are found, and from which a heatmap knows who wrote a cell. */
  forgetsWriters?: boolean;
}

/** In warps' instructions for each second of the budget: about what a small laptop gets through. */
const ANALYSED_A_SECOND = 2 ** 22;
const WHOLE_A_SECOND = 2 ** 27;
/** The chosen blocks together take a moment, however large the launch is. */
const SAMPLED_INSTRUCTIONS = 2 ** 22;
const MOST_SAMPLED_BLOCKS = 256;
export const FEWEST_SAMPLED_BLOCKS = 4;
/** The emulator numbers the blocks of a pass in 32 bits. */
export const MOST_REPLAYED_BLOCKS = 2 ** 31;

/** Counting the first block's instructions tells how large the launch is. */
export const FIRST_BLOCK: ReplayScope = { analysed: [0], skipsOthers: true };

/** The corners, then neighbours and the middles of the edges, then others that look random. */
export function sampledBlocks(grid: Pair, wanted: number): number[] {
  const [width, height] = grid;
  const blocks = area(grid);
  if (wanted >= blocks) return range(blocks);
  const [lastRow, middleRow] = [blocks - width, Math.floor(height / 2) * width];
  const middle = Math.floor(width / 2);
  const telling = [
    ...[0, blocks - 1, width - 1, lastRow],
    ...[1, width % blocks, blocks - 2],
    ...[middle, lastRow + middle, middleRow, middleRow + width - 1],
  ];
  const chosen = new Set<number>();
  for (const block of telling) if (chosen.size < wanted) chosen.add(block);
  // Steps of the golden ratio spread evenly, and keep to no row or column.
  for (let step = 1; chosen.size < wanted; step++)
    chosen.add(Math.floor(((step * (Math.sqrt(5) - 1) * 0.5) % 1) * blocks));
  return [...chosen].sort((a, b) => a - b);
}

export interface LaunchSize {
  grid: Pair;
  /** What the warps of the first block ran. */
  blockInstructions: number;
  /** Not beside a GPU, which gives the output, nor if the data is too large for this machine. */
  mayRunWhole: boolean;
  budgetSeconds: number;
  /** It has no hazard to look for, and a probe has shown that all of it is worth the wait. */
  isBuiltIn?: boolean;
}

export function scopeFor(size: LaunchSize): ReplayScope {
  const { grid, blockInstructions, mayRunWhole, isBuiltIn } = size;
  const instructions = blockInstructions * area(grid);
  const seconds = Math.max(1, size.budgetSeconds);
  const mostAnalysed = isBuiltIn ? SAMPLED_INSTRUCTIONS : ANALYSED_A_SECOND * seconds;
  if (mayRunWhole && instructions <= mostAnalysed) return { skipsOthers: false };
  const wanted = clamp(
    Math.floor(SAMPLED_INSTRUCTIONS / blockInstructions),
    FEWEST_SAMPLED_BLOCKS,
    MOST_SAMPLED_BLOCKS,
  );
  return {
    analysed: sampledBlocks(grid, wanted),
    skipsOthers: !mayRunWhole || (!isBuiltIn && instructions > WHOLE_A_SECOND * seconds),
  };
}

/** A GPU's run should not wait long for its explanation. */
const blockLimitMs = (budgetSeconds: number, besideGpu: boolean): number =>
  clamp(800 * budgetSeconds, 1000, besideGpu ? 2000 : Infinity);

/** The slowest sensible kernel, with one thread for all the work, needs a tenth of this. */
const STEPS_FOR_EFFORT_A_SECOND = 8;
const FEWEST_STEPS_A_SECOND = 2 ** 19;

/** `effort` is the problem's at this size. A mark must not depend on the clock, so its limit is a count. */
export function blockLimitsFor(
  { budgetSeconds, grading }: Pick<RunOptions, 'budgetSeconds' | 'grading'>,
  effort: number,
  besideGpu: boolean,
): BlockLimits {
  if (!grading) return { blockLimitMs: blockLimitMs(budgetSeconds, besideGpu) };
  const seconds = Math.max(1, budgetSeconds);
  const steps = clamp(STEPS_FOR_EFFORT_A_SECOND * effort, FEWEST_STEPS_A_SECOND, ANALYSED_A_SECOND);
  return { blockLimitMs: 3000 * seconds, blockLimitSteps: Math.round(steps * seconds) };
}

/** The rule above is fooled if later blocks do far more than the first. Only then does time count. */
export function isHopeless(elapsedMs: number, share: number, budgetSeconds: number): boolean {
  const budgetMs = 1000 * Math.max(1, budgetSeconds);
  return elapsedMs > budgetMs / 2 && elapsedMs / share > 20 * budgetMs;
}
