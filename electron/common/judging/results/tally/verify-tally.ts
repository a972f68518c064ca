import { sameJson } from '../../../base/collections';
import { count } from '../../../base/format';
import type { Machine } from '../../../model/machine';
import { tallyResult, type Run } from '../../../model/run';
import { isOwnRun } from '../../../model/source/own-kernel';
import { methodObjection, near, type Objection } from '../objection';
import { deviationsOf, estimateOf, MOST_DEVIATIONS, samplesOf, standardError } from './estimate';

/** With fewer, an estimate does not follow the normal distribution. */
const ENOUGH_DARTS = 1000;
/** The share of all darts that land within rounding of the circle, on each side of it. */
const ON_THE_RIM = 0.375e-6;

function isCount(curve: NonNullable<Run['curve']>): boolean {
  return curve.every(([drawn, hits], index) => {
    const [drawnBefore, hitsBefore] = curve[index - 1] ?? [0, 0];
    const [darts, more] = [drawn - drawnBefore, hits - hitsBefore];
    return [drawn, hits].every(Number.isSafeInteger) && darts > 0 && more >= 0 && more <= darts;
  });
}

export function tallyContradictions(run: Run): Objection[] | undefined {
  const [result, samples, { curve }] = [tallyResult(run), samplesOf(run), run];
  if (!result) return undefined;
  const { hits, drawn, estimate } = result;
  return [
    drawn !== samples && 'it is marked ok, but drew other samples than were asked for',
    !near(estimate, estimateOf(hits, samples), 1e-15) &&
      'its estimate does not follow from its hits',
    !near(result.standardError, standardError(samples, hits / samples)) &&
      'its standard error does not follow from its hits',
    samples >= ENOUGH_DARTS &&
      deviationsOf(estimate, samples) > MOST_DEVIATIONS &&
      'its estimate is too far from π for chance',
    curve &&
      !(isCount(curve) && sameJson(curve.at(-1), [drawn, hits])) &&
      'its curve does not lead to its result',
    run.picture && 'it has a heatmap, which a count of hits does not give',
  ];
}

export function tallyDisagreements(run: Run, right: Run, machine?: Machine): Objection[] {
  const { hits = NaN, drawn: samples = 0, check } = tallyResult(run) ?? {};
  const rightHits = tallyResult(right)?.hits;
  // A user's own test of a dart may round differently from ours.
  const roundsItsOwnWay = isOwnRun(run) && check === 'within-rounding';
  const doubtful = ON_THE_RIM * samples;
  const allowance = roundsItsOwnWay ? doubtful + 6 * Math.sqrt(doubtful) + 3 : 0;
  const agrees = (claim: number, truth = NaN) => Math.abs(claim - truth) <= allowance;
  const counts = new Map(right.curve);
  const [drawn, claimed] = run.curve?.find(([at, soFar]) => !agrees(soFar, counts.get(at))) ?? [];
  const byGpu = machine?.gpu && right.result?.check === 'exact' ? ['gpu-reference'] : [];
  return [
    !agrees(hits, rightHits) && `it claims ${hits} hits, and the right count is ${rightHits}`,
    drawn !== undefined &&
      `its curve has ${claimed} hits after ${count(drawn)} darts, and the right count is ${counts.get(drawn)}`,
    !roundsItsOwnWay && methodObjection(run, right, ...byGpu),
  ];
}
