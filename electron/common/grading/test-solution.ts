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
  const lack = gpu && device !== 'auto' ? noNvrtc : noClang;
  if (lack) throw new InputError(explain(lack));
  return { device: 'cpu', budgetSeconds, hasGpu: false, threads };
}

async function attempt(
  grader: Grader,
  testCase: Case,
  job: Job,
  signal: AbortSignal,
): Promise<CaseResult> {
  if (signal.aborted) return NOT_REACHED;
  try {
    const { snapshot } = await grader.run({ ...job, keep: false }, quietly(signal));
    return resultOf(testCase, snapshot.runs);
  } catch (error) {
    if (signal.aborted) return NOT_REACHED;
    if (error instanceof InputError) throw error;
    // This throws if the engine is gone for good, and then no other solution would fare better.
    await grader.describe(undefined, quietly(signal));
    const message = messageOf(error);
    return { status: 'failed', findings: [{ code: 'internal-error', severity: 'error', message }] };
  }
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
