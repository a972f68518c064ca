/** What the replay of a `solve` adds to the verdict on its output. */
import { isError } from '../judging/allowing';
import type { ProgramRun } from '../model/program-run';
import type { Finding, Run } from '../model/run';

const MOST_PRINTED = 16 * 1024;
const MOST_SITES = 64;

const NEVER_RETURNED: Finding = {
  code: 'exit-status',
  severity: 'error',
  message: 'solve ended the program, and never returned.',
};

function statusOf(run: Run, replay: ProgramRun, findings: Finding[]): Run['status'] {
  const isReplayed = run.ranOn === 'replay';
  if (run.status === 'failed' || (isReplayed && replay.status === 'failed')) return 'failed';
  if (findings.some(isError)) return 'wrong';
  return isReplayed && run.status === 'skipped' ? replay.status : run.status;
}

/** `run` is as its output left it, or `skipped` if it has none. Causes come before the wrong cells. */
export function judgeSolution(run: Run, replay: ProgramRun | undefined): Run {
  if (!replay) return { ...run, confinement: 'process' };
  const { stdout, stderr, launches, confinement = 'process' } = replay.program;
  const hasLeft = run.ranOn === 'replay' && run.status === 'skipped' && replay.status === 'ok';
  const seen = [...replay.findings, ...(hasLeft ? [NEVER_RETURNED] : [])];
  const standing = run.findings.filter(
    ({ code }) =>
      !seen.some((each) => each.code === code && isError(each)) && code !== 'compile-warning',
  );
  const findings = [...seen.filter(isError), ...standing, ...seen.filter((each) => !isError(each))];
  const printed = (stdout + stderr).slice(0, MOST_PRINTED);
  return {
    ...run,
    status: hasLeft ? 'failed' : statusOf(run, replay, findings),
    findings,
    costs: replay.costs,
    warps: launches.flatMap(({ warps = [] }) => warps).slice(0, MOST_SITES),
    confinement,
    ...(printed && { printed }),
  };
}
