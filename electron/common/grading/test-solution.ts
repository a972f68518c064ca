/** Tries one solution on every case. */
import { InputError, messageOf } from '../base/errors';
import type { CaseResult } from '../files/grading-progress';
import { problemOf, type OnProblem } from '../model/problems/catalogue';
import type { Job, RunOptions } from '../model/request-schema';
import type { Gpu } from '../model/machine';
import { explain } from '../model/unavailability';
import { chooseTarget, whyNoClang, whyNoLibrary } from '../planning/availability';
import type { labCalls } from '../protocol/lab';
import type { Handlers } from '../protocol/rpc';
import { jobFor, type Assignment, type Case, type Conditions, type Solution } from './assignment';
import { isMishap, NOT_REACHED, resultOf } from './marks';

/** The part of the lab that grading needs, from the command line and the window alike. */
export type Grader = Pick<
  Handlers<typeof labCalls>,
  'describe' | 'compile' | 'run' | 'resumeGrading' | 'keepGrading' | 'forgetGrading'
>;

export const quietly = (signal: AbortSignal) => ({ signal, emit: (): void => undefined });

/** Throws where no solution could be run, so that a whole class does not get a zero for it. */
export async function conditionsFor(
  grader: Grader,
  on: OnProblem,
  { device, budgetSeconds }: RunOptions,
  signal: AbortSignal,
): Promise<Conditions & { gpu?: Gpu; threads: number }> {
  const { kernel, title } = problemOf(on);
  if (!kernel) throw new InputError(`${title} takes no kernel, so there is nothing to grade.`);
  const facilities = await grader.describe(undefined, quietly(signal));
  const { gpu } = chooseTarget(facilities, device).machine;
  const [noClang, noNvrtc] = [whyNoClang(facilities), whyNoLibrary(facilities.cuda, 'nvrtc')];
  const { threads } = facilities.cpu;
  if (gpu && !noNvrtc) return { device, budgetSeconds, hasGpu: true, gpu, threads };
  const unavailability = gpu && device !== 'auto' ? noNvrtc : noClang;
  if (unavailability) throw new InputError(explain(unavailability));
  return { device: 'cpu', budgetSeconds, hasGpu: false, threads };
}

/** Throws if the engine or the server is gone, since no other solution would then fare better. */
async function attempt(
  grader: Grader,
  testCase: Case,
  job: Job,
  signal: AbortSignal,
): Promise<CaseResult> {
  async function run(request: Job['request']): Promise<CaseResult> {
    const { snapshot, warning } = await grader.run(
      { ...job, request, keep: false },
      quietly(signal),
    );
    const result = resultOf(testCase, snapshot.runs);
    if (result.status === 'cancelled') throw new Error(warning ?? 'The run was cancelled.');
    return result;
  }
  async function runOrBlame(): Promise<CaseResult> {
    try {
      return await run(job.request);
    } catch (error) {
      if (signal.aborted || error instanceof InputError) throw error;
      // If a kernel with no text gets through, it was this solution that the engine could not take.
      await run({ ...job.request, kernel: { source: '' } });
      const finding = {
        code: 'internal-error',
        severity: 'error',
        message: messageOf(error),
      } as const;
      return { status: 'failed', findings: [finding] };
    }
  }
  if (signal.aborted) return NOT_REACHED;
  return runOrBlame().catch((error: unknown) => {
    if (signal.aborted) return NOT_REACHED;
    throw error;
  });
}

export interface Testing {
  grader: Grader;
  assignment: Assignment;
  conditions: Conditions;
  signal: AbortSignal;
}

/** After a cancel, the remaining cases are `cancelled`. A fault of the problem's own is thrown. */
export async function testSolution(
  { grader, assignment, conditions, signal }: Testing,
  solution: Solution,
  onResults?: (soFar: CaseResult[]) => void,
): Promise<CaseResult[]> {
  const results: CaseResult[] = [];
  for (const testCase of assignment.cases) {
    const job = jobFor(assignment, testCase, solution, conditions);
    const first = await attempt(grader, testCase, job, signal);
    const result = isMishap(first) ? await attempt(grader, testCase, job, signal) : first;
    const broken = result.findings.find(({ code }) => code === 'bad-reference');
    if (broken) throw new InputError(`Case ${results.length + 1}: ${broken.message}`);
    results.push(result);
    onResults?.([...results]);
  }
  return results;
}
