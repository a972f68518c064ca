/** From what the verifier counted to a status, a result and findings. */
import { experimentNamed } from '../experiments';
import { itemsIn } from '../experiments/experiment';
import { standardError } from '../experiments/pi';
import { count, digits, plural } from '../format';
import { coverageOf } from '../planning/geometry';
import { extraSamples, gridTooSmall, outOfBounds } from '../planning/launch-findings';
import type { Finding, Run } from '../run';

export interface Tally {
  hits: number;
  drawn: number;
}

export interface MatrixCheck {
  kind: 'matrix';
  method: string;
  unwritten: number;
  wrong: number;
  checksum: number;
  firstWrong?: { index: number; value: number; expected: number };
  relativeError?: number;
}

export interface TallyCheck {
  kind: 'tally';
  method: string;
  tally: Tally;
  /** Absent for a variant with its own random numbers. */
  expectedHits?: number;
}

export interface Verification {
  check: MatrixCheck | TallyCheck;
  /** Accesses outside the buffers, and how many cells away the furthest write landed. */
  overrun: { reads: number; writes: number; reach: number };
  rowTable: number[];
}

/** A sound generator strays further once in 500 million runs. */
const MOST_DEVIATIONS = 6;

const error = (code: string, message: string): Finding => ({ code, message, severity: 'error' });
const domainOf = (run: Run) => experimentNamed(run.experiment).domain(run.params);
const predicted = (run: Run, code: string): boolean =>
  run.findings.some((finding) => finding.code === code);

function matrixFindings(run: Run, { unwritten, wrong, firstWrong }: MatrixCheck): Finding[] {
  const domain = domainOf(run);
  const findings: Finding[] = [];
  if (unwritten > 0) {
    findings.push(
      run.launch && predicted(run, 'grid-too-small')
        ? gridTooSmall(domain, run.launch, unwritten, 'were')
        : error(
            'unwritten-cells',
            `${plural(unwritten, 'cell')} ${unwritten === 1 ? 'was' : 'were'} never written.`,
          ),
    );
  }
  if (firstWrong && domain.kind === 'matrix') {
    const { index, value, expected } = firstWrong;
    const place = `row ${count(Math.floor(index / domain.cols))}, column ${count(index % domain.cols)}`;
    const shown = (cell: number) => (Number.isInteger(cell) ? cell : Number(cell.toPrecision(9)));
    findings.push(
      error(
        'wrong-cells',
        `${plural(wrong, 'cell')} ${wrong === 1 ? 'is' : 'are'} wrong. The first, at ${place}, holds ${shown(value)} and not ${shown(expected)}.`,
      ),
    );
  }
  return findings;
}

function tallyFindings(run: Run, { tally: { hits, drawn }, expectedHits }: TallyCheck): Finding[] {
  const domain = domainOf(run);
  const samples = itemsIn(domain);
  const estimate = (4 * hits) / samples;
  const deviations = Math.abs(estimate - Math.PI) / standardError(samples);
  if (drawn > samples) {
    return [
      extraSamples(
        `${count(drawn)} samples were drawn, but their ${count(hits)} hits are divided by ${count(samples)}. The estimate, ${estimate.toFixed(4)}, is biased, and lies ${deviations > 1.96 ? 'outside' : 'by luck inside'} the 95% band.`,
      ),
    ];
  }
  if (drawn < samples) {
    return run.launch && coverageOf(domain, run.launch).missed > 0
      ? [gridTooSmall(domain, run.launch, samples - drawn, 'were')]
      : [
          error(
            'missing-samples',
            `Only ${count(drawn)} of the ${count(samples)} samples were drawn.`,
          ),
        ];
  }
  if (expectedHits === undefined) {
    if (deviations <= MOST_DEVIATIONS) return [];
    return [
      error(
        'wrong-hits',
        `The estimate is ${digits(deviations)} standard errors from π, too far for chance.`,
      ),
    ];
  }
  if (hits === expectedHits) return [];
  return [
    error(
      'wrong-hits',
      `It counted ${count(hits)} hits, and these samples have ${count(expectedHits)}.`,
    ),
  ];
}

function overrunFindings(run: Run, { reads, writes, reach }: Verification['overrun']): Finding[] {
  if (reads + writes === 0) return [];
  const accesses = [reads > 0 && 'read', writes > 0 && 'wrote'].filter(Boolean).join(' and ');
  const distance = reach > 0 ? `, as far as ${plural(reach, 'cell')} beyond the output` : '';
  const message = `Threads ${accesses} outside the buffers${distance}. In a real program that memory is someone else's.`;
  return [outOfBounds(message, run.params.guard !== false)];
}

function resultOf(run: Run, check: Verification['check']): Run['result'] {
  if (check.kind === 'matrix') {
    const { unwritten, wrong, checksum, relativeError } = check;
    return {
      unwritten,
      wrong,
      checksum,
      ...(relativeError !== undefined && { relativeError }),
      check: check.method,
    };
  }
  const samples = itemsIn(domainOf(run));
  const share = check.tally.hits / samples;
  const { hits, drawn } = check.tally;
  return {
    hits,
    drawn,
    estimate: 4 * share,
    standardError: standardError(samples, Math.min(share, 1)),
    check: check.method,
  };
}

export function judge(run: Run, { check, overrun, rowTable }: Verification): Run {
  const measured = [
    ...overrunFindings(run, overrun),
    ...(check.kind === 'matrix' ? matrixFindings(run, check) : tallyFindings(run, check)),
  ];
  // What was measured replaces its prediction. An unguarded index is a fault even where it happened
  // to land on nothing that is watched.
  const standing = run.findings.filter(
    ({ code, severity }) =>
      severity !== 'error' ||
      (code === 'out-of-bounds' && !measured.some((each) => each.code === code)),
  );
  const findings = [...measured, ...standing];
  return {
    ...run,
    status: findings.some(({ severity }) => severity === 'error') ? 'wrong' : 'ok',
    findings,
    result: resultOf(run, check),
    ...(rowTable.length > 0 && { rowTable }),
  };
}
