import { addressOfFinding } from '#common/model/finding-codes';
import type { Finding } from '#common/model/run';
import { colours, print } from './terminal';

/** Says how to read on about the gravest finding. Notes alone are not worth the line. */
export function printExplainHint(findings: Finding[]): void {
  const known = findings.filter(({ code }) => addressOfFinding(code));
  const gravest =
    known.find(({ severity }) => severity === 'error') ??
    known.find(({ severity }) => severity === 'warning');
  if (gravest)
    print(colours.dim(`\nFor an example and its fix: warpscope explain ${gravest.code}`));
}
