/** What in a snapshot contradicts the rest of it. Nothing is run to find this. */
import { sameJson } from '../collections';
import { experimentNamed } from '../experiments';
import { itemsIn } from '../experiments/experiment';
import type { Snapshot } from '../files/snapshot';
import { CUSTOM } from '../kernels/source';
import { median } from '../measuring/statistics';
import type { Params } from '../params/param';
import { coverageOf } from '../planning/geometry';
import { matrixResult, tallyResult, type Run } from '../run';
import { pointsOf } from '../sweep';

export const near = (a: number, b: number, share = 1e-9): boolean =>
  Math.abs(a - b) <= share * Math.max(Math.abs(a), Math.abs(b));

function contradictionsOf(
  run: Run,
  requested: Params | undefined,
  { machine }: Snapshot,
): (string | false | undefined)[] {
  const { status, timing, ranOn, launch, params } = run;
  const domain = experimentNamed(run.experiment).domain(params);
  const [matrix, tally] = [matrixResult(run), tallyResult(run)];
  // Only a kernel that takes the user's shape does one item a thread.
  const typed =
    run.variant !== CUSTOM &&
    launch &&
    sameJson(launch.block, params.block) &&
    sameJson(launch.grid, params.grid);
  const ok = status === 'ok';
  return [
    !sameJson(params, requested) && 'its parameters are not those of the request',
    timing &&
      (!ok || ranOn === 'replay') &&
      'it has a time, which only a right run on real hardware gets',
    timing &&
      [timing.kernelMs, timing.endToEndMs].some(
        (series) => !near(series.median, median(series.samples)),
      ) &&
      'its median is not that of its samples',
    ok && ranOn === 'gpu' && !machine.gpu && 'it ran on a GPU, but the machine has none',
    ok && !run.result && 'it is marked ok, but has no result',
    ok &&
      run.result &&
      (domain.kind === 'matrix') !== (matrix !== undefined) &&
      "its result is another experiment's",
    ok &&
      run.findings.some(({ severity }) => severity === 'error') &&
      'it is marked ok, but has an error among its findings',
    ok &&
      matrix &&
      matrix.unwritten + (matrix.wrong ?? 0) > 0 &&
      'it is marked ok, but has bad cells',
    ok &&
      tally &&
      tally.drawn !== itemsIn(domain) &&
      'it is marked ok, but drew other samples than were asked for',
    ok &&
      typed &&
      coverageOf(domain, launch).missed > 0 &&
      'it is marked ok, but its grid cannot cover the data',
    tally &&
      !near(tally.estimate, (4 * tally.hits) / itemsIn(domain)) &&
      'its estimate does not follow from its hits',
  ];
}

export function contradictions(snapshot: Snapshot): { run: Run; what: string }[] {
  const requested = new Map(
    pointsOf(snapshot.request).map(({ at, params }) => [at.join(), params]),
  );
  return snapshot.runs.flatMap((run) =>
    contradictionsOf(run, requested.get((run.at ?? []).join()), snapshot).flatMap((what) =>
      what ? [{ run, what }] : [],
    ),
  );
}

/** No two real runs share these: the moment of a snapshot, or a series of raw samples. */
export function fingerprints({ createdAt, machine, request, runs }: Snapshot): string[] {
  const series = runs.flatMap(({ timing }) =>
    timing && timing.endToEndMs.samples.length >= 3 ? [timing.endToEndMs.samples.join()] : [],
  );
  return [JSON.stringify([createdAt, machine, request]), ...series];
}
