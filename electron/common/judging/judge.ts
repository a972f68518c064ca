/** From what the verifier counted to a status, a result and findings. */
import { problemOf } from '../model/problems/catalogue';
import { itemsIn } from '../model/problems/problem';
import { standardError } from '../model/tally';
import { count, digits, list, plural } from '../base/format';
import { isOwnRun } from '../model/source/own-kernel';
import { coverageOf } from '../model/geometry';
import { extraSamples, gridTooSmall, outOfBounds } from '../planning/launch-findings';
import type { Finding, Run } from '../model/run';
import { inputsIn } from '../model/problems/layout';
import { picturedArray } from '../model/pictured-array';

export interface Tally {
  hits: number;
  drawn: number;
}

export interface BadCell {
  index: number;
  value: number;
  expected: number;
}

export interface MatrixCheck {
  kind: 'matrix';
  method: string;
  unwritten: number;
  wrong: number;
  checksum: number;
  firstWrong?: BadCell;
  relativeError?: number;
  /** Of several results, the one that `firstWrong` is in. */
  array?: string;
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
}

export interface Verification {
  check: MatrixCheck | TallyCheck;
  /** Writes outside the buffers, and how many cells away the furthest landed. */
  overrun: { writes: number; reach: number };
  /** Counted from 0, in the order of the kernel's parameters. */
  changedInputs: number[];
  rowTable: number[];
}

/** A sound generator strays further once in 500 million runs. */
const MOST_DEVIATIONS = 6;

const error = (code: string, message: string): Finding => ({ code, message, severity: 'error' });
const domainOf = (run: Run) => problemOf(run).domain(run.params);
const predicted = (run: Run, code: string): boolean =>
  run.findings.some((finding) => finding.code === code);

export function describeWrongCells(
  run: Run,
  wrong: number,
  first: BadCell,
  array?: string,
): string {
  const { name, cols = 1, isList } = picturedArray(run, array) ?? {};
  const place = isList
    ? `${name}[${first.index}]`
    : `row ${count(Math.floor(first.index / cols))}, column ${count(first.index % cols)}${array ? ` of ${array}` : ''}`;
  const shown = (cell: number) => (Number.isInteger(cell) ? cell : Number(cell.toPrecision(9)));
  return `${plural(wrong, 'cell')} ${wrong === 1 ? 'is' : 'are'} wrong. The first, at ${place}, holds ${shown(first.value)} and not ${shown(first.expected)}.`;
}

function matrixFindings(run: Run, { unwritten, wrong, firstWrong, array }: MatrixCheck): Finding[] {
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
  if (firstWrong)
    findings.push(error('wrong-cells', describeWrongCells(run, wrong, firstWrong, array)));
  return findings;
}

/** Ours all round as the reference does. A user's kernel may test a dart in any sound way. */
function differsByRounding(run: Run, check: TallyCheck): boolean {
  const { tally, expectedHits, fewestHits = Infinity, mostHits = -Infinity } = check;
  const { hits } = tally;
  return isOwnRun(run) && hits !== expectedHits && hits >= fewestHits && hits <= mostHits;
}

function tallyFindings(run: Run, check: TallyCheck): Finding[] {
  const {
    tally: { hits, drawn },
    expectedHits,
  } = check;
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
    if (hits > samples)
      return [
        error('wrong-hits', `It counted ${count(hits)} hits among ${plural(samples, 'dart')}.`),
      ];
    if (deviations <= MOST_DEVIATIONS) return [];
    return [
      error(
        'wrong-hits',
        `The estimate is ${digits(deviations)} standard errors from π, too far for chance.`,
      ),
    ];
  }
  if (hits === expectedHits || differsByRounding(run, check)) return [];
  return [
    error(
      'wrong-hits',
      `It counted ${count(hits)} hits, and these samples have ${count(expectedHits)}.`,
    ),
  ];
}

function overrunFindings(run: Run, { writes, reach }: Verification['overrun']): Finding[] {
  if (writes === 0) return [];
  const distance = reach > 0 ? `, as far as ${plural(reach, 'cell')} beyond one` : '';
  const message = `Threads wrote outside the buffers${distance}. In a real program that memory is someone else's.`;
  return [outOfBounds(message, run.params.guard !== false)];
}

function inputFindings(run: Run, changedInputs: number[]): Finding[] {
  if (changedInputs.length === 0) return [];
  const inputs = inputsIn(problemOf(run).layout(run.params));
  const names = list(changedInputs.map((input) => inputs[input]?.name ?? ''));
  const message = `The kernel changed its input${changedInputs.length > 1 ? 's' : ''} ${names}, which the rest of a program may still need. Work in a local variable, and write only to the output.`;
  return [error('input-modified', message)];
}

function resultOf(run: Run, check: Verification['check']): Run['result'] {
  if (check.kind === 'matrix') {
    const { unwritten, wrong, checksum, relativeError, array } = check;
    return {
      unwritten,
      wrong,
      checksum,
      ...(relativeError !== undefined && { relativeError }),
      ...(array && { array }),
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
    check: differsByRounding(run, check) ? 'within-rounding' : check.method,
  };
}

export function judge(run: Run, verification: Verification): Run {
  const { check, overrun, changedInputs, rowTable } = verification;
  const measured = [
    ...overrunFindings(run, overrun),
    ...inputFindings(run, changedInputs),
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
