/** From what the verifier counted to a status, a result and findings. */
import { problemOf } from '../model/problems/catalogue';
import { list, plural } from '../base/format';
import { outOfBounds } from '../planning/launch-findings';
import type { Finding, Run } from '../model/run';
import { inputsIn } from '../model/problems/layout';
import { resultKindOf, type Check } from './results/kinds';

export interface Verification {
  check: Check;
  /** Writes outside the buffers, and how many cells away the furthest landed. */
  overrun: { writes: number; reach: number };
  /** Counted from 0, in the order of the kernel's parameters. */
  changedInputs: number[];
  rowTable: number[];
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
  return [{ code: 'input-modified', severity: 'error', message }];
}

export function judge(run: Run, verification: Verification): Run {
  const { check, overrun, changedInputs, rowTable } = verification;
  const { findings: ofAnswer, result } = resultKindOf(run).judge(run, check);
  const measured = [
    ...overrunFindings(run, overrun),
    ...inputFindings(run, changedInputs),
    ...ofAnswer,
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
    result,
    ...(rowTable.length > 0 && { rowTable }),
  };
}
