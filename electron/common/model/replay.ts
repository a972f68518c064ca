/** What a run keeps of its replay on the emulator. */
import { z } from 'zod';

const amount = z.number().nonnegative();
const line = z.int().positive();
/** Only in a program of several files. */
const file = z.string().optional();
/** Bit i is lane i. */
const lanes = z.int().min(0).max(0xffff_ffff);

/** Summed over the warps that were analysed. An ideal is the least that the same bytes could cost. */
export const lineCostSchema = z.object({
  file,
  line,
  instructions: amount,
  sectors: amount,
  idealSectors: amount,
  wavefronts: amount,
  idealWavefronts: amount,
});
export type LineCost = z.infer<typeof lineCostSchema>;

/** One warp, once, at one access or branch. */
const warpStepSchema = z.object({
  warp: z.int().min(0).max(31),
  /** How often this warp had been here before. */
  turn: z.int().nonnegative(),
  active: lanes,
  /** At a branch, the active lanes that jumped. */
  taken: lanes.optional(),
  /** At an access, each lane's bytes from the start of the array, which begins a sector and bank 0. */
  offsets: z.array(z.number()).length(32).optional(),
  /** Sectors in global memory, wavefronts in shared. */
  cost: amount.optional(),
  idealCost: amount.optional(),
});
export type WarpStep = z.infer<typeof warpStepSchema>;

/** An access or a branch in the source, and the first few times that the first block came to it. */
export const warpSiteSchema = z.object({
  file,
  line,
  column: z.int().nonnegative(),
  kind: z.enum(['load', 'store', 'atomic', 'branch']),
  space: z.enum(['global', 'shared']).optional(),
  /** The array, as the source calls it. */
  name: z.string().optional(),
  /** What each lane reads or writes. */
  bytes: z.int().positive().optional(),
  steps: z.array(warpStepSchema).max(1024),
});
export type WarpSite = z.infer<typeof warpSiteSchema>;

const triple = z.tuple([z.int(), z.int(), z.int()]);

/** A thread that a finding is about, such as one end of a race. The offending one comes first. */
export const involvedThreadSchema = z.object({
  block: triple,
  thread: triple,
  line,
  /** Such as "writes tileB[1][3]". */
  action: z.string(),
});
export type InvolvedThread = z.infer<typeof involvedThreadSchema>;
