import { count, digits, plural } from '../../../base/format';
import { coverageOf } from '../../../model/geometry';
import { problemOf } from '../../../model/problems/catalogue';
import type { Finding, Run, TallyResult } from '../../../model/run';
import { isOwnRun } from '../../../model/source/own-kernel';
import { extraSamples, gridTooSmall } from '../../../planning/launch-findings';
import {
  deviationsOf,
  estimateOf,
  MOST_DEVIATIONS,
  samplesOf,
  standardError,
  Z95,
} from './estimate';

export interface Tally {
  hits: number;
  drawn: number;
}

export interface TallyCheck {
  kind: 'tally';
  method: string;
  tally: Tally;
  /** Absent for a variant with its own random numbers. */
  expectedHits?: number;
  /** What the count may be when the darts within rounding of the circle fall the other way. */
  fewestHits?: number;
  mostHits?: number;
  /** Its code has nothing that could tell a hit from a miss. */
  testsNoDarts?: boolean;
}

/** Ours all round as the reference does. A user's kernel may test a dart in any sound way. */
function differsByRounding(run: Run, check: TallyCheck): boolean {
  const { tally, expectedHits, fewestHits = Infinity, mostHits = -Infinity } = check;
  const { hits } = tally;
  return isOwnRun(run) && hits !== expectedHits && hits >= fewestHits && hits <= mostHits;
}

function wrongDraws(run: Run, { hits, drawn }: Tally): Finding | undefined {
  const [domain, samples] = [problemOf(run).domain(run.params), samplesOf(run)];
  if (drawn === samples) return undefined;
  if (drawn > samples) {
    const estimate = estimateOf(hits, samples);
    const where = deviationsOf(estimate, samples) > Z95 ? 'outside' : 'by luck inside';
    return extraSamples(
      `${count(drawn)} samples were drawn, but their ${count(hits)} hits are divided by ${count(samples)}. The estimate, ${estimate.toFixed(4)}, is biased, and lies ${where} the 95% band.`,
    );
  }
  if (run.launch && coverageOf(domain, run.launch).missed > 0)
    return gridTooSmall(domain, run.launch, samples - drawn, 'were');
  const message = `Only ${count(drawn)} of the ${count(samples)} samples were drawn.`;
  return { code: 'missing-samples', severity: 'error', message };
}

function wrongHits(run: Run, check: TallyCheck): Finding | undefined {
  const wrong = (message: string): Finding => ({ code: 'wrong-hits', severity: 'error', message });
  const [{ hits }, { expectedHits }, samples] = [check.tally, check, samplesOf(run)];
  if (hits === expectedHits || differsByRounding(run, check)) return undefined;
  if (expectedHits !== undefined)
    return wrong(`It counted ${count(hits)} hits, and these samples have ${count(expectedHits)}.`);
  if (hits > samples)
    return wrong(`It counted ${count(hits)} hits among ${plural(samples, 'dart')}.`);
  if (check.testsNoDarts)
    return wrong(
      'The kernel never works out how far a point is from the corner, so its count does not come from darts. Draw x and y for each sample, and count those with x * x + y * y < 1.',
    );
  const deviations = deviationsOf(estimateOf(hits, samples), samples);
  if (deviations <= MOST_DEVIATIONS) return undefined;
  const hint =
    hits === 0 || hits === samples
      ? ' Threads that seed alike all throw the same dart: give each its own subsequence in curand_init.'
      : '';
  return wrong(
    `The estimate is ${digits(deviations)} standard errors from π, too far for chance.${hint}`,
  );
}

export function judgeTally(
  run: Run,
  check: TallyCheck,
): { findings: Finding[]; result: TallyResult } {
  const [{ hits, drawn }, samples] = [check.tally, samplesOf(run)];
  const mistake = wrongDraws(run, check.tally) ?? wrongHits(run, check);
  const result = {
    hits,
    drawn,
    estimate: estimateOf(hits, samples),
    standardError: standardError(samples, Math.min(hits / samples, 1)),
    check: differsByRounding(run, check) ? 'within-rounding' : check.method,
  };
  return { findings: mistake ? [mistake] : [], result };
}
