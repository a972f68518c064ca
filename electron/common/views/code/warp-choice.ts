/** Which warp, at which access and in which turn of its loop, is drawn. */
import { leastBy, sum, unique } from '../../base/collections';
import type { WarpSite, WarpStep } from '../../model/replay';
import { excessOf } from './cost-bars';
import type { Replayed } from './replayed';

/** Whatever is left out, or is not there, is chosen to show the most. */
export interface WarpChoice {
  line?: number;
  /** Counts the accesses and branches of that line, from 0. */
  site?: number;
  warp?: number;
  turn?: number;
}

export interface KernelChoice extends WarpChoice {
  /** The place among the run's findings of one whose threads are wanted, and not a warp. */
  finding?: number;
}

export interface ChosenWarp {
  site: WarpSite;
  step: WarpStep;
  /** This very step, as a choice. */
  choice: Required<WarpChoice>;
  /** The warps that came to the site, and this one's turns there. */
  warps: number[];
  turns: number[];
}

export const sitesOf = ({ warps = [] }: Replayed): WarpSite[] =>
  warps
    .filter(({ steps }) => steps.length > 0)
    .sort((a, b) => a.line - b.line || a.column - b.column);

const placeOnLine = (sites: WarpSite[], site: WarpSite): number =>
  sites.filter(({ line }) => line === site.line).indexOf(site);

/** A warp that parts at a branch runs one path more than it would have. */
function wasteOf({ cost = 0, idealCost = cost, active, taken = 0 }: WarpStep): number {
  return cost - idealCost + Number(taken !== 0 && taken !== active);
}

function mostTelling(sites: WarpSite[], { findings, costs = [] }: Replayed): WarpSite | undefined {
  const named = findings
    .map(({ lines }) => lines?.[0])
    .find((wanted) => sites.some(({ line }) => line === wanted));
  const dearest = leastBy(
    costs.filter((cost) => sites.some(({ line }) => line === cost.line)),
    (cost) => -(excessOf(cost) + cost.sectors + cost.wavefronts),
  );
  const line = named ?? dearest?.line;
  const there = sites.filter((site) => line === undefined || site.line === line);
  const isContended = findings.some(
    ({ code, lines }) =>
      ['atomic-contention', 'too-many-merges'].includes(code) && lines?.[0] === line,
  );
  const atomic = isContended ? there.find(({ kind }) => kind === 'atomic') : undefined;
  return (
    atomic ??
    leastBy(
      there,
      // Between equals, an access has more to show than a branch.
      ({ steps, kind }) => -sum(steps.map(wasteOf)) / steps.length + (kind === 'branch' ? 1e-3 : 0),
    )
  );
}

export function chooseWarp(run: Replayed, wanted: WarpChoice = {}): ChosenWarp | undefined {
  const sites = sitesOf(run);
  const onLine = sites.filter(({ line }) => line === wanted.line);
  const site = onLine[wanted.site ?? -1] ?? mostTelling(onLine.length > 0 ? onLine : sites, run);
  if (!site) return undefined;
  const ofWarp = site.steps.filter(({ warp }) => warp === wanted.warp);
  const among = ofWarp.length > 0 ? ofWarp : site.steps;
  const step =
    among.find(({ turn }) => turn === wanted.turn) ?? leastBy(among, (each) => -wasteOf(each));
  if (!step) return undefined;
  const ascending = (numbers: number[]) => unique(numbers).sort((a, b) => a - b);
  return {
    site,
    step,
    choice: { line: site.line, site: placeOnLine(sites, site), warp: step.warp, turn: step.turn },
    warps: ascending(site.steps.map(({ warp }) => warp)),
    turns: ascending(site.steps.filter(({ warp }) => warp === step.warp).map(({ turn }) => turn)),
  };
}

const KINDS = { load: 'read of', store: 'write to', atomic: 'atomic on' };

/** Such as "read of tileB". */
export const describeSite = ({ kind, name, space }: WarpSite): string =>
  kind === 'branch' ? 'branch' : `${KINDS[kind]} ${name ?? `${space ?? 'global'} memory`}`;

/** All that the Warp view can show of a run: the threads of its findings, and then its sites. */
export function placesToShow(run: Replayed): { label: string; choice: KernelChoice }[] {
  const sites = sitesOf(run);
  const ofFindings = run.findings.flatMap(({ threads: [first, second] = [] }, finding) =>
    first
      ? [
          {
            label: second
              ? `${first.line === second.line ? `Line ${first.line}` : `Lines ${first.line} and ${second.line}`}: the two threads`
              : `Line ${first.line}: the thread`,
            choice: { finding },
          },
        ]
      : [],
  );
  const ofSites = sites.map((site) => {
    const { line } = site;
    const alike = sites.filter(
      (each) => each.line === line && describeSite(each) === describeSite(site),
    );
    const which = alike.length > 1 ? ` (${alike.indexOf(site) + 1} of ${alike.length})` : '';
    return {
      label: `Line ${line}: ${describeSite(site)}${which}`,
      choice: { line, site: placeOnLine(sites, site) },
    };
  });
  return [...ofFindings, ...ofSites];
}
