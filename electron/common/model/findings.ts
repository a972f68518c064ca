import { groupBy } from '../base/collections';
import type { Finding, Run } from './run';

export interface SharedFinding {
  finding: Finding;
  runs: Run[];
}

const SEVERITIES: Finding['severity'][] = ['error', 'warning', 'note'];

/** Each finding once, with the runs that have it. The gravest come first. */
export function findingsOf(runs: Run[]): SharedFinding[] {
  const all = runs.flatMap((run) => run.findings.map((finding) => ({ finding, run })));
  return [...groupBy(all, ({ finding }) => finding.message).values()]
    .flatMap((group) =>
      group[0] ? [{ finding: group[0].finding, runs: group.map(({ run }) => run) }] : [],
    )
    .sort(
      (a, b) => SEVERITIES.indexOf(a.finding.severity) - SEVERITIES.indexOf(b.finding.severity),
    );
}
