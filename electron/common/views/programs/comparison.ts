/** What has changed between two checks of a program. Lines move with edits, so findings pair by code. */
import type { ProgramSnapshot } from '../../files/program-snapshot';
import type { ProgramRun } from '../../model/program-run';
import { isFaulty, type Finding } from '../../model/run';

export interface CheckComparison {
  status: { baseline: ProgramRun['status']; subject: ProgramRun['status'] };
  isWrong: boolean;
  printsTheSame: boolean;
  gone: Finding[];
  added: Finding[];
}

/** Of three with one code where the others have two, the last. */
const beyond = (findings: Finding[], others: Finding[]): Finding[] =>
  findings.filter(({ code }, index) => {
    const howMany = (among: Finding[]): number => among.filter((each) => each.code === code).length;
    return howMany(findings.slice(0, index)) >= howMany(others);
  });

export function compareChecks(
  { runs: [before] }: ProgramSnapshot,
  { runs: [after] }: ProgramSnapshot,
): CheckComparison {
  return {
    status: { baseline: before.status, subject: after.status },
    isWrong: isFaulty(after),
    printsTheSame: before.program.stdout === after.program.stdout,
    gone: beyond(before.findings, after.findings),
    added: beyond(after.findings, before.findings),
  };
}
