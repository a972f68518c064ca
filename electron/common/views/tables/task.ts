/** What a solution is given and must make, at one set of parameters. */
import { count, plural } from '../../base/format';
import type { Params } from '../../base/params/param';
import { describeValue } from '../../model/describe';
import type { ArrayLayout } from '../../model/problems/layout';
import type { Problem } from '../../model/problems/problem';

const ROLES: Record<ArrayLayout['role'], string> = {
  in: 'to read',
  out: 'to write',
  inout: 'to read, and to change',
  sum: 'to add to, from zero',
};

function describeArray({ rows, cols, isList, role }: ArrayLayout): string {
  const size = isList ? plural(cols, 'cell') : `${count(rows)} × ${count(cols)} cells`;
  return `${size} ${ROLES[role]}`;
}

/** A row for each of the kernel's parameters. */
export function argumentRows(
  problem: Problem,
  params: Params,
): { declaration: string; holds: string }[] {
  const { arrays, arguments: given } = problem.layout(params);
  return (problem.kernel?.parameters ?? []).map(({ name, type }, index) => {
    const [array, argument] = [arrays.find((each) => each.name === name), given[index]];
    const value = argument && 'value' in argument ? describeValue(name, argument.value) : '';
    return { declaration: `${type} ${name}`, holds: array ? describeArray(array) : value };
  });
}

/** Nothing for a problem whose check cannot be put in a sentence. Its statement says it. */
export function describeTolerance(problem: Problem, params: Params): string | undefined {
  if (problem.result === 'tally' || problem.roundingError) return undefined;
  const { absolute, relative } = problem.layout(params).tolerance;
  const brief = (value: number) => String(Number(value.toPrecision(3)));
  const parts = [
    absolute > 0 && brief(absolute),
    relative > 0 && `${brief(relative)} times its right value`,
  ];
  return absolute + relative > 0
    ? `A cell may be off by ${parts.filter(Boolean).join(' plus ')}.`
    : 'Every cell must be exactly right.';
}
