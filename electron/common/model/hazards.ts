/** Mistakes that make a run wrong even when its output is right. `--allow` takes these. */
export const HAZARD_CODES = [
  'data-race',
  'uninitialized-read',
  'out-of-bounds',
  'misaligned-access',
  'barrier-divergence',
  'invalid-shuffle',
  'input-modified',
  'low-precision',
  'missing-synchronize',
] as const;
export type HazardCode = (typeof HAZARD_CODES)[number];
