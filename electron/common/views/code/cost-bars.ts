/** What each line of a kernel costs, as a bar. */
import { count, list, plural } from '../../base/format';
import type { LineCost } from '../../model/replay';

export interface CostBar {
  line: number;
  /** Its length, where the costliest line has 1. */
  share: number;
  /** The part of that length which a better layout of the same bytes would save. */
  excess: number;
  /** Such as "16×": its sectors or wavefronts over the least possible, where that matters. */
  factor?: string;
  text: string;
}

export const ABOUT_COST_BARS =
  "A bar adds up a line's instructions, sectors and wavefronts. They are counts from a replay, not times. Amber is what its accesses cost beyond the least possible.";

const LEAST_FACTOR_SHOWN = 1.5;

const totalOf = ({ instructions, sectors, wavefronts }: LineCost): number =>
  instructions + sectors + wavefronts;

export const excessOf = (cost: LineCost): number =>
  Math.max(0, cost.sectors - cost.idealSectors) +
  Math.max(0, cost.wavefronts - cost.idealWavefronts);

export function describeCost(cost: LineCost): string {
  const against = (amount: number, least: number, noun: string) =>
    amount > 0
      ? [plural(amount, noun) + (amount > least ? ` (${count(least)} would do)` : '')]
      : [];
  return list([
    plural(cost.instructions, 'instruction'),
    ...against(cost.sectors, cost.idealSectors, 'sector'),
    ...against(cost.wavefronts, cost.idealWavefronts, 'wavefront'),
  ]);
}

export function costBarsOf(costs: LineCost[] = []): CostBar[] {
  const longest = costs.reduce((most, cost) => Math.max(most, totalOf(cost)), 1);
  return costs.map((cost) => {
    const factor = Math.max(
      cost.sectors / (cost.idealSectors || Infinity),
      cost.wavefronts / (cost.idealWavefronts || Infinity),
    );
    return {
      line: cost.line,
      share: totalOf(cost) / longest,
      excess: excessOf(cost) / longest,
      ...(factor >= LEAST_FACTOR_SHOWN && { factor: `${Number(factor.toPrecision(2))}×` }),
      text: describeCost(cost),
    };
  });
}
