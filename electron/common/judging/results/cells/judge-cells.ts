import { count, plural } from '../../../base/format';
import { picturedArray } from '../../../model/pictured-array';
import { problemOf } from '../../../model/problems/catalogue';
import type { Finding, MatrixResult, Run } from '../../../model/run';
import { gridTooSmall } from '../../../planning/launch-findings';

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

function unwrittenFinding(run: Run, unwritten: number): Finding {
  if (run.launch && run.findings.some(({ code }) => code === 'grid-too-small'))
    return gridTooSmall(problemOf(run).domain(run.params), run.launch, unwritten, 'were');
  const message = `${plural(unwritten, 'cell')} ${unwritten === 1 ? 'was' : 'were'} never written.`;
  return { code: 'unwritten-cells', severity: 'error', message };
}

export function judgeCells(
  run: Run,
  check: MatrixCheck,
): { findings: Finding[]; result: MatrixResult } {
  const { unwritten, wrong, checksum, relativeError, firstWrong, array } = check;
  const findings = unwritten > 0 ? [unwrittenFinding(run, unwritten)] : [];
  if (firstWrong) {
    const message = describeWrongCells(run, wrong, firstWrong, array);
    findings.push({ code: 'wrong-cells', severity: 'error', message });
  }
  const result = {
    unwritten,
    wrong,
    checksum,
    ...(relativeError !== undefined && { relativeError }),
    ...(array && { array }),
    check: check.method,
  };
  return { findings, result };
}
