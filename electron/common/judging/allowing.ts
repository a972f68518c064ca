import type { Finding, Run } from '../model/run';

export const isError = ({ severity }: Finding): boolean => severity === 'error';

/** An allowed hazard stays among the findings, once, as a warning. */
export const excused = (findings: Finding[], allowed: readonly string[]): Finding[] =>
  findings.flatMap((finding, index): Finding[] => {
    if (!allowed.includes(finding.code)) return [finding];
    const isRepeated = findings.slice(0, index).some(({ message }) => message === finding.message);
    return isRepeated ? [] : [{ ...finding, severity: 'warning' }];
  });

/** A verified run is right after all if its only mistakes are allowed ones. */
export function allowing(run: Run, allowed: readonly string[]): Run {
  const findings = excused(run.findings, allowed);
  const isExcused = run.status === 'wrong' && !findings.some(isError);
  return { ...run, findings, status: isExcused ? 'ok' : run.status };
}
