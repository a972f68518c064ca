/** What in a snapshot contradicts the rest of it. Nothing is run to find this. */
import { sameJson } from '../base/collections';
import type { Snapshot } from '../files/snapshot';
import type { Machine, Variant } from '../model/machine';
import { median } from '../measuring/statistics';
import { placeOf } from '../planning/plan';
import type { Run } from '../model/run';
import { pointsOf } from '../model/sweep';
import { launchObjections } from './launch';
import { near, raised, type Objection } from '../judging/results/objection';
import { dataOf } from './recompute';
import { resultKindOf } from '../judging/results/kinds';
import { variantsOf } from '../model/variants';

function statusObjections({ status, findings, result, ranOn }: Run): Objection[] {
  const hasError = findings.some(({ severity }) => severity === 'error');
  const neverRan = ['refused', 'unavailable', 'skipped'].includes(status);
  return [
    status === 'ok' && !result && 'it is marked ok, but has no result',
    ['ok', 'unavailable', 'skipped'].includes(status) &&
      hasError &&
      `it is marked ${status}, but has an error among its findings`,
    // Only a right run on real hardware goes on, to be timed, once it has its result.
    (neverRan || (status === 'cancelled' && (ranOn === 'replay' || hasError))) &&
      result &&
      `it is marked ${status}, but has a result`,
    neverRan &&
      (status === 'refused' ? !hasError : findings.length === 0) &&
      `it is marked ${status}, but does not say why`,
    status === 'unavailable' && ranOn === 'cpu' && 'it is marked unavailable, but needs only a CPU',
  ];
}

function timingObjections({ timing, status, ranOn }: Run): Objection[] {
  if (!timing) return [];
  const { kernelMs, endToEndMs } = timing;
  return [
    (status !== 'ok' || ranOn === 'replay') &&
      'it has a time, which only a right run on real hardware gets',
    [kernelMs, endToEndMs].some((series) => !near(series.median, median(series.samples))) &&
      'its median is not that of its samples',
    // A GPU has two clocks, and a CPU one.
    sameJson(kernelMs, endToEndMs) !== (ranOn !== 'gpu') &&
      `its two series of times are not those of a ${ranOn === 'gpu' ? 'GPU' : 'CPU'}`,
  ];
}

function placeObjections(run: Run, { gpu }: Machine, variant?: Variant): Objection[] {
  const { ranOn, status, result, timing, launch, kernel } = run;
  const place = variant && placeOf(variant, gpu !== undefined);
  // Before there was an emulator, a user's kernel waited for a GPU.
  const waited = variant?.plain && ranOn === 'gpu';
  if (ranOn === 'gpu' && result && !gpu) return ['it ran on a GPU, but the machine has none'];
  return [
    place &&
      ranOn !== place &&
      !waited &&
      `it says ${ranOn}, but on this machine it would say ${place}`,
    ranOn === 'gpu' &&
      status === 'ok' &&
      (!timing || (launch && !kernel)) &&
      `it says gpu, but lacks the ${timing ? 'count of registers' : 'time'} that a GPU gives`,
  ];
}

function resultObjections(run: Run): Objection[] {
  if (run.status !== 'ok' || !run.result) return [];
  return resultKindOf(run).contradictions(run) ?? ["its result is another experiment's"];
}

/** `variants` are those that this Warpscope has. */
export function contradictions(
  { request, runs, machine }: Snapshot,
  variants: Variant[] = [],
): { run: Run; what: string }[] {
  const requested = new Map(pointsOf(request).map(({ at, params }) => [at.join(), params]));
  const own = variants.length > 0 ? variantsOf(request, variants) : [];
  const firstResults = new Map<string, Run['result']>();
  /** A simple kernel does the same arithmetic under every sound launch. */
  function differsByLaunch(run: Run): boolean {
    const key = JSON.stringify([run.variant, dataOf(run)]);
    if (!firstResults.has(key)) firstResults.set(key, run.result);
    return !sameJson(run.result, firstResults.get(key));
  }
  return runs.flatMap((run) => {
    const variant = own.find(({ name }) => name === run.variant);
    return raised([
      !sameJson(run.params, requested.get((run.at ?? []).join())) &&
        'its parameters are not those of the request',
      ...statusObjections(run),
      ...placeObjections(run, machine, variant),
      ...timingObjections(run),
      ...(variant ? launchObjections(run, variant, machine) : []),
      ...resultObjections(run),
      run.status === 'ok' &&
        variant?.kind === 'simple' &&
        differsByLaunch(run) &&
        'its result is not that of the same kernel earlier in the sweep',
    ]).map((what) => ({ run, what }));
  });
}
