/** A problem's `solve` is built as a program, with a `main` of ours. */
import type { Job } from '#common/model/request-schema';
import type { Spec } from '#common/model/run';
import { InputError } from '#common/base/errors';
import { solutionProgram, withSignature } from '#common/compiling/programs/solution-program';
import { problemOf } from '#common/model/problems/catalogue';
import { withConstants } from '#common/model/source/own-kernel';
import type { Outcome } from '#common/planning/planner';
import type { Workbench } from '../workbench';

/** A stranger's solution that is being graded is kept in a sandbox. */
export async function buildSolution(
  workbench: Workbench,
  { request, options }: Job,
  params: Spec['params'],
  signal: AbortSignal,
) {
  if (!request.kernel || !options.trustKernel)
    throw new InputError('No solution has been given to build.');
  const source = withConstants(request.kernel.source, params);
  const program = solutionProgram(workbench.addon.sources(), problemOf(request), source, params);
  const sandbox = options.grading === true;
  return { program, sandbox, built: await workbench.programs.build(program, sandbox, signal) };
}

/** A GPU may be able to run what the emulator cannot. */
export async function solutionOutcome(
  workbench: Workbench,
  job: Job,
  { params, ranOn }: Pick<Spec, 'params' | 'ranOn'>,
  signal: AbortSignal,
): Promise<Outcome> {
  const { built } = await buildSolution(workbench, job, params, signal);
  if (!('status' in built)) return { status: 'pending', findings: built.warnings };
  const findings = built.findings.map((finding) => withSignature(problemOf(job.request), finding));
  return {
    status: built.status === 'unavailable' && ranOn === 'gpu' ? 'pending' : built.status,
    findings,
  };
}
