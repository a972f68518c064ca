import { clamp, sum } from '../base/collections';
import { spreadOf } from './statistics';

const NOISE_TARGET = 0.01;
const MOST_SAMPLES = 200;
/** The noise target counts only from here: a few samples can agree by luck. */
const ENOUGH_FOR_TARGET = 10;
/** From here on, the median's interval assumes nothing about how times are spread. */
const USUAL_FEWEST = 6;

export interface Sampling {
  samples: number[];
  /** The wall-clock time that each took, its preparation included. */
  costsMs: number[];
}

/** Why to take no more samples, or undefined to go on. */
export function reasonToStop(
  { samples, costsMs }: Sampling,
  budgetSeconds: number,
): 'noise' | 'budget' | undefined {
  const n = samples.length;
  if (n === 0) return undefined;
  if (n >= ENOUGH_FOR_TARGET && spreadOf(samples) <= NOISE_TARGET) return 'noise';

  const spentMs = sum(costsMs);
  const budgetMs = budgetSeconds * 1000;
  // The first few may use the whole budget, since a verdict needs them. The rest get a small part.
  const allowedMs = n < USUAL_FEWEST ? budgetMs : clamp(budgetMs / 25, 10, 2000);
  return n >= MOST_SAMPLES || spentMs + spentMs / n > allowedMs ? 'budget' : undefined;
}
