/** The pictures of a replayed kernel. The window, reports and image files all draw these. */
import type { Subject } from '../charts/figure';
import { sameJson, unique } from '../../base/collections';
import { describeRun } from '../../model/describe';
import type { Picture } from '../pictures/picture';
import type { Finding, Run } from '../../model/run';
import { ABOUT_COST_BARS } from './cost-bars';
import { explainedRunOf, notesOf, sourceOfRun } from './line-notes';
import { sourceHeight, sourceSvg } from './source-svg';
import { placeThreads, threadsSvg } from './threads-svg';
import { chooseWarp, describeSite, type ChosenWarp } from './warp-choice';
import { warpSentence } from './warp-story';
import { warpSvg } from './warp-svg';
import type { Replayed } from './replayed';

export const warpPicture = ({ site, step }: ChosenWarp, { variant }: Replayed): Picture => ({
  id: 'warp',
  title: `Line ${site.line}: ${describeSite(site)}, by warp ${step.warp} in turn ${step.turn + 1}`,
  caption: warpSentence(site, step),
  variant,
  heightAt: () => (site.kind === 'branch' ? 120 : 320),
  draw: (canvas) => warpSvg(site, step, canvas),
});

export const hasThreads = ({ threads = [] }: Finding): boolean => threads.length > 0;

export const nameThreads = ({ threads = [] }: Finding): string =>
  threads.length === 2 ? 'the two threads' : threads.length === 1 ? 'the thread' : 'the threads';

/** Why nothing keeps the two threads of a race in order. The cure is for its finding to say. */
export function whyUnordered(
  { code, threads = [] }: Finding,
  { launch }: Replayed,
): string | undefined {
  const [first, second] = launch && code === 'data-race' ? placeThreads(threads, launch) : [];
  if (!first || !second) return undefined;
  if (!sameJson(first.block, second.block))
    return 'These threads are in different blocks, which run in any order. No __syncthreads() reaches from one block to another.';
  return first.warp === second.warp
    ? 'These threads are in one warp, but its lanes need not keep in step, so either can get there first.'
    : 'These threads are in different warps, which each run at their own pace, so either can get there first.';
}

export function threadsPicture(finding: Finding | undefined, run: Replayed): Picture | undefined {
  const { launch, variant } = run;
  if (!finding || !launch || !hasThreads(finding)) return undefined;
  const { threads = [], message } = finding;
  return {
    id: 'threads',
    title: `Line ${threads[0]?.line}: ${nameThreads(finding)}`,
    caption: `${message} ${whyUnordered(finding, run) ?? ''}`.trim(),
    variant,
    draw: (canvas) => threadsSvg(threads, launch, canvas),
  };
}

function sourcePicture({ snapshot }: Subject, run: Run): Picture | undefined {
  const source = sourceOfRun(snapshot, run);
  if (source === undefined || (!run.costs?.length && notesOf(run).length === 0)) return undefined;
  return {
    id: 'source',
    title: `The source of ${describeRun(snapshot.request, run)}, line by line`,
    caption: run.costs?.length ? ABOUT_COST_BARS : '',
    variant: run.variant,
    heightAt: (width) => sourceHeight(source, run, width),
    draw: (canvas) => sourceSvg(source, run, canvas),
  };
}

/** The marked source, the threads of each finding, and a warp at each line that has advice. */
export function kernelPictures(subject: Subject): Picture[] {
  const run = explainedRunOf(subject);
  if (!run) return [];
  const { kernelChoice: wanted } = subject;
  const chosen = chooseWarp(run, wanted);
  const advised = unique(
    run.findings.filter((finding) => !hasThreads(finding)).map(({ lines }) => lines?.[0]),
  ).flatMap((line) => {
    const found = line === chosen?.site.line ? undefined : chooseWarp(run, { line });
    return found && found.site.line === line ? [found] : [];
  });
  const findings = unique([run.findings[wanted?.finding ?? -1], ...run.findings]);
  return [
    sourcePicture(subject, run),
    ...findings.map((finding) => threadsPicture(finding, run)),
    ...[chosen, ...advised].map((warp) => warp && warpPicture(warp, run)),
  ].filter((picture) => picture !== undefined);
}
