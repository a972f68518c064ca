/** From a solution's run on a case to its mark. */
import { list, percent } from '../base/format';
import type { CaseResult } from '../files/grading-progress';
import { isError } from '../judging/allowing';
import { speedupOf } from '../measuring/speedup';
import type { Finding, Run } from '../model/run';
import { isOwnRun } from '../model/source/own-kernel';
import { totalOf, type Assignment, type Case } from './assignment';

const TOO_SLOW = 'too-slow';
const SPEED_NOT_MEASURED = 'speed-not-measured';
/** These may be the machine's doing, and not the solution's. */
const MISHAPS = ['engine-crashed', 'internal-error', 'out-of-memory'];
/** With one of these, a case can pass without all that it asks for having been looked at. */
const GAPS = ['partial-replay', 'unsupported', 'no-clang', SPEED_NOT_MEASURED];

/** The benefit of the doubt goes to the solution: the upper end of the ratio's interval counts. */
function speedFinding({ speed }: Case, own: Run, runs: Run[]): Finding[] {
  if (!speed || own.status !== 'ok') return [];
  const wanted = `${percent(speed.share)} of the speed of ${speed.variant}`;
  const measured = speedupOf(own, runs, speed.variant, 'kernelMs');
  if (!measured) {
    const why = own.ranOn === 'gpu' ? `${speed.variant} could not be timed` : 'it needs a GPU';
    const message = `This case also asks for ${wanted}. That was not checked, because ${why}.`;
    return [{ code: SPEED_NOT_MEASURED, severity: 'note', message }];
  }
  if (Math.max(measured.high, measured.speedup) >= speed.share) return [];
  const message = `This case asks for ${wanted}, and the kernel reached ${percent(measured.speedup)}.`;
  return [{ code: TOO_SLOW, severity: 'warning', message }];
}

export function resultOf(testCase: Case, runs: Run[]): CaseResult {
  const own = runs.find(isOwnRun);
  if (!own) throw new Error('The solution was not run.');
  return {
    status: own.status === 'pending' ? 'cancelled' : own.status,
    findings: [...own.findings, ...speedFinding(testCase, own, runs)],
    launch: own.launch,
    sandbox: own.confinement,
  };
}

export const NOT_REACHED: CaseResult = { status: 'cancelled', findings: [] };

export const isMishap = ({ status, findings }: CaseResult): boolean =>
  status === 'cancelled' || findings.some(({ code }) => MISHAPS.includes(code));

export interface Mark extends CaseResult {
  case: Case;
  /** Counted from 1. */
  number: number;
  /** A case that is `undecided` earns nothing, though nothing was found to be wrong. */
  verdict: 'passed' | 'failed' | 'undecided';
  score: number;
  /** Why it earned nothing, the cause before its effects. For one that passed, what went unchecked. */
  reasons: Finding[];
}

function markOf(testCase: Case, result: CaseResult, number: number): Mark {
  const { status, findings } = result;
  const having = (codes: string[]) => findings.filter(({ code }) => codes.includes(code));
  const marked = (verdict: Mark['verdict'], reasons: Finding[]): Mark => ({
    ...{ ...result, case: testCase, number, verdict, reasons },
    score: verdict === 'passed' ? testCase.points : 0,
  });
  if (isMishap(result)) return marked('undecided', having(MISHAPS));
  const faults = findings.filter(isError);
  const forbidden = having([...testCase.forbid, TOO_SLOW]).filter((each) => !isError(each));
  if (status === 'ok' && forbidden.length === 0) return marked('passed', having(GAPS));
  if (faults.length + forbidden.length > 0) return marked('failed', [...faults, ...forbidden]);
  const gaps = having(GAPS);
  return marked('undecided', gaps.length > 0 ? gaps : findings);
}

export const marksOf = ({ cases }: Assignment, results: CaseResult[]): Mark[] =>
  cases.map((each, index) => markOf(each, results[index] ?? NOT_REACHED, index + 1));

export const casesText = (marks: Pick<Mark, 'number'>[]): string =>
  `case${marks.length > 1 ? 's' : ''} ${list(marks.map(({ number }) => String(number)))}`;

export const scoreOf = (marks: Mark[]): number => totalOf(marks.map(({ score }) => score));

/** A case that is worth no points cannot cost any. */
export const hasFullMarks = (marks: Mark[]): boolean =>
  marks.every((mark) => mark.score === mark.case.points);
