import { table } from '../../electron/cli/terminal';

/** Prints each figure beside its target. A miss is for a person to judge, so it fails nothing. */
export function report(heading, rows) {
  const lines = rows.map(({ what, measured, target, met }) => [
    what,
    measured,
    target,
    met === undefined ? '' : met ? 'met' : 'MISSED',
  ]);
  console.log(`${heading}\n\n${table(lines, ['What', 'Measured', 'Target', ''])}`);
}
