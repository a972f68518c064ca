/** A checked program's snapshot. Verifying never runs a stranger's code, so its verdict is only read. */
import type { ProgramSnapshot } from '../files/program-snapshot';
import { outcomeOf } from '../files/summary';
import { isError } from '../judging/allowing';
import { machineName } from '../model/machine';
import { describeProgram } from '../model/program';
import type { FileReport, FileFault } from './report';

function problemsOf({ runs: [{ status, findings, program }] }: ProgramSnapshot): FileFault[] {
  const mistake = findings.find(isError);
  if (status === 'wrong' || status === 'failed' || status === 'refused')
    return [{ kind: status, message: mistake?.message ?? `The program is ${status}.` }];
  if (status !== 'ok') return [{ kind: 'empty', message: 'The program did not run to its end.' }];
  const isSound = !mistake && program.exitCode === 0;
  return isSound
    ? []
    : [{ kind: 'altered', message: 'It says ok, but also that the program went wrong.' }];
}

export const reportOnProgram = (file: string, snapshot: ProgramSnapshot): FileReport => ({
  file,
  title: snapshot.title,
  request: describeProgram(snapshot.request.program),
  machine: machineName(snapshot.machine),
  outcome: outcomeOf(snapshot),
  recomputed: 0,
  notRecomputed: [
    'a program is not run again. "warpscope check" does that, with the snapshot and --trust-program',
  ],
  problems: problemsOf(snapshot),
});
