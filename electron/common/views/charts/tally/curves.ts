/** The estimates of π as the samples grow, and what can truly be said of where they end. */
import { unique } from '../../../base/collections';
import { describeRun } from '../../../model/describe';
import { count, digits } from '../../../base/format';
import { tallyResult, type Run } from '../../../model/run';
import { focusAmong, type Subject } from '../figure';
import { deviationsOf, estimateOf, samplesOf, Z95 } from '../../../judging/results/tally/estimate';

export interface Curve {
  run: Run;
  name: string;
  /** Whether its run is still going on. */
  counting: boolean;
  /** [samples, estimate]. The last is what the run reports, so a miscount shows as a jump. */
  points: [number, number][];
}

const differInSeed = (runs: Run[]): boolean =>
  unique(runs.map(({ params }) => params.seed)).length > 1;

/** Variants that share a stream would draw the same line, so a sweep of seeds shows one variant. */
export function curvesOf({ snapshot: { request, runs }, focus, pending = [] }: Subject): Curve[] {
  const traced = runs.filter(({ curve }) => curve?.length);
  const shown = focusAmong(traced, focus)?.variant;
  const ofSeeds = differInSeed(traced);
  return traced
    .filter(({ variant }) => !ofSeeds || variant === shown)
    .map((run) => {
      const samples = samplesOf(run);
      const points = (run.curve ?? [])
        .filter(([drawn]) => drawn > 0 && drawn < samples)
        .map(([drawn, hits]): [number, number] => [drawn, estimateOf(hits, drawn)]);
      const estimate = tallyResult(run)?.estimate;
      return {
        run,
        name: ofSeeds ? `seed ${String(run.params.seed)}` : describeRun(request, run),
        counting: pending.includes(runs.indexOf(run)),
        points: estimate === undefined ? points : [...points, [samples, estimate]],
      };
    });
}

/** The variant of a sweep of seeds, which the legend does not name. */
export const onlyVariant = (curves: Curve[]): string | undefined =>
  differInSeed(curves.map(({ run }) => run)) ? curves[0]?.run.variant : undefined;

export function bandTitle(curves: Curve[]): string {
  const ends = curves.flatMap(({ run }) => {
    const tally = tallyResult(run);
    return tally ? [deviationsOf(tally.estimate, samplesOf(run))] : [];
  });
  const outside = ends.filter((deviations) => deviations > Z95).length;
  const variant = onlyVariant(curves);
  const of = variant ? ` of ${variant}` : '';
  if (outside > 0 && outside < curves.length)
    return `${outside} of ${curves.length} estimates${of} ${outside === 1 ? 'ends' : 'end'} outside the 95% band`;
  if (ends.length < curves.length) return `The estimate${of} so far, and its 95% band`;
  return `The estimate${of}, ${outside > 0 ? 'outside' : 'inside'} its 95% band`;
}

function unfinished({ run, name, counting }: Curve): string {
  if (counting) return 'Counting…';
  const [drawn = 0] = run.curve?.at(-1) ?? [];
  const how = run.status === 'failed' ? 'failed' : 'was stopped';
  return `${name} ${how} after ${count(drawn)} of ${count(samplesOf(run))} samples, so its count was never checked.`;
}

export function biasOrNoise(curve: Curve): string {
  const { run, name } = curve;
  const [tally, samples] = [tallyResult(run), samplesOf(run)];
  if (!tally) return unfinished(curve);
  const deviations = deviationsOf(tally.estimate, samplesOf(run));
  const start = `${name} ends at ${tally.estimate.toFixed(6)}, ${digits(deviations)} standard errors from π.`;
  if (tally.drawn !== samples)
    return `${start} That is bias: it drew ${count(tally.drawn)} samples and divided by ${count(samples)}, and no seed would cure that.`;
  if (run.status === 'wrong' || run.status === 'failed')
    return `${start} The run ${run.status === 'wrong' ? 'is wrong' : 'failed'}. ${run.findings[0]?.message ?? ''}`.trim();
  const checked =
    tally.check === 'statistical'
      ? 'It draws its own darts, and this much is within chance'
      : 'The count is right, so that is noise';
  return `${start} ${checked}${deviations > Z95 ? ': one seed in twenty ends outside the band' : ', and it halves with four times the samples'}.`;
}
