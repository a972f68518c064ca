/** What a replay has in place of a time: its counts for the whole kernel, and its advice. */
import { sum, unique } from '../../base/collections';
import { count } from '../../base/format';
import type { Finding, Run } from '../../model/run';

export const COUNTED = ['instructions', 'sectors', 'wavefronts'] as const;
export type Counted = (typeof COUNTED)[number];

export interface Counts extends Record<Counted, number> {
  /** Only some blocks were counted, so the whole launch has at least as many. */
  isPartial: boolean;
}

export const COUNT_HEADINGS: Record<Counted, string> = {
  instructions: 'Instructions',
  sectors: 'Sectors',
  wavefronts: 'Wavefronts',
};

export const COUNTS_NOTE =
  "Instructions, sectors of global memory and wavefronts of shared memory are a replay's counts, not times.";

/** A wrong run has none, as it has no time: it may have left work undone. */
export function countsOf({ status, costs = [], findings }: Run): Counts | undefined {
  if (status !== 'ok' || costs.length === 0) return undefined;
  const total = (what: Counted) => sum(costs.map((line) => line[what]));
  return {
    instructions: total('instructions'),
    sectors: total('sectors'),
    wavefronts: total('wavefronts'),
    isPartial: findings.some(({ code }) => code === 'partial-replay'),
  };
}

export const countText = (counts: Counts, what: Counted): string =>
  `${counts.isPartial ? '≥ ' : ''}${count(counts[what])}`;

export const isAdvice = ({ severity, lines }: Finding): boolean =>
  severity !== 'error' && lines !== undefined;

export const adviceCodesOf = ({ findings }: Run): string[] =>
  unique(findings.filter(isAdvice).map(({ code }) => code));
