/** The counts that a run keeps of its replay. A snapshot holds them, so they are bounded. */
import { groupBy } from '../base/collections';
import type { Replay, SeenStep } from '../model/facts';
import type { LineCost, WarpSite, WarpStep } from '../model/replay';
import { isUsersLine, symbolOf } from './naming';

const MOST_COSTED_LINES = 400;
const MOST_SITES = 64;
const MOST_STEPS = 1024;

export const costsOf = ({ facts }: Replay): LineCost[] =>
  facts.costs
    .filter(isUsersLine)
    .sort((a, b) => b.instructions - a.instructions)
    .slice(0, MOST_COSTED_LINES)
    .sort((a, b) => a.line - b.line)
    .map(({ line, instructions, sectors, idealSectors, wavefronts, idealWavefronts }) => ({
      line,
      instructions,
      sectors,
      idealSectors,
      wavefronts,
      idealWavefronts,
    }));

const stepOf = ({
  access,
  warp,
  turn,
  active,
  taken,
  offsets,
  cost,
  idealCost,
}: SeenStep): WarpStep =>
  access === 'none'
    ? { warp, turn, active, taken }
    : { warp, turn, active, offsets, cost, idealCost };

const isDrawn = ({ place, access, space }: SeenStep): boolean =>
  isUsersLine(place) && (access === 'none' || space === 'global' || space === 'shared');

/** How much a site has to show: what it wastes, or that its lanes part. */
const interestOf = (steps: SeenStep[]): number =>
  Math.max(
    ...steps.map(({ access, active, taken, cost, idealCost }) =>
      access === 'none' ? Number(taken !== 0 && taken !== active) : 0.5 + cost - idealCost,
    ),
  );

export function warpsOf(replay: Replay): WarpSite[] {
  const keyOf = ({ place, site, access, name }: SeenStep): string =>
    [place.line, site, access, name].join();
  const sites = [...groupBy(replay.facts.steps.filter(isDrawn), keyOf).values()]
    .sort((a, b) => interestOf(b) - interestOf(a))
    .slice(0, MOST_SITES) as [SeenStep, ...SeenStep[]][];
  const mostEach = Math.floor(MOST_STEPS / sites.length);
  return sites
    .map((steps): WarpSite => {
      const [{ place, access, space, name, accessBytes }] = steps;
      return {
        line: place.line,
        column: place.column,
        kind: access === 'none' ? 'branch' : access,
        ...(access !== 'none' && {
          space: space === 'shared' ? space : 'global',
          name: symbolOf(replay, name).name,
          bytes: accessBytes,
        }),
        // The first few warps keep their first few turns.
        steps: steps
          .sort((a, b) => Math.max(a.warp, a.turn) - Math.max(b.warp, b.turn))
          .slice(0, mostEach)
          .sort((a, b) => a.warp - b.warp || a.turn - b.turn)
          .map(stepOf),
      };
    })
    .sort((a, b) => a.line - b.line || a.column - b.column);
}
