/** How closely each of a program's launches is looked at. They share one budget. */
import {
  FEWEST_SAMPLED_BLOCKS,
  sampledBlocks,
  scopeFor,
  type ReplayScope,
} from '../planning/replay-scope';
import type { Triple } from '../model/facts';
import { volume } from './device';

/** In warps' instructions, for each second of the budget. */
const ANALYSED_A_SECOND = 2 ** 21;

export interface LaunchWork {
  grid: Triple;
  blockInstructions: number;
  /** What earlier launches have had analysed. */
  analysedSoFar: number;
  /** This kernel has been launched in this shape before. */
  isRepeat: boolean;
  budgetSeconds: number;
}

export function scopeOfLaunch(work: LaunchWork): ReplayScope {
  const { grid, blockInstructions, analysedSoFar, isRepeat, budgetSeconds } = work;
  const size = {
    grid: [grid[0], grid[1] * grid[2]] as [number, number],
    blockInstructions,
    budgetSeconds,
  };
  const left = ANALYSED_A_SECOND * Math.max(1, budgetSeconds) - analysedSoFar;
  // Half is kept for those that follow.
  if (blockInstructions * volume(grid) <= left / 2) return { skipsOthers: false };
  const { skipsOthers } = scopeFor({ ...size, mayRunWhole: true });
  const { analysed } = scopeFor({ ...size, mayRunWhole: false });
  return {
    analysed: isRepeat ? sampledBlocks(size.grid, FEWEST_SAMPLED_BLOCKS) : analysed,
    skipsOthers,
  };
}
