/** "Test all cases": the user's own kernel, marked as a teacher's grading would. */
import { InputError, messageOf } from '#common/base/errors';
import {
  assignmentOf,
  freshSeed,
  paramsFor,
  solutionOf,
  type Case,
  type Solution,
} from '#common/grading/assignment';
import { conditionsFor, testSolution } from '#common/grading/test-solution';
import { problemKey } from '#common/model/problems/problem-key';
import { lab } from '../../bridge';
import { useApp } from '../../stores/app';
import { useCaseTests, type CaseTest } from '../../stores/case-tests';
import { currentJob, currentRequest, replaceRequest, requireReadable } from '../../stores/controls';
import { changeWorkspace } from '../../stores/results';
import { showOwnKernel } from '../own-kernel';
import { run } from './running';

export async function testAllCases(): Promise<void> {
  requireReadable();
  const { request, options } = currentJob();
  const [key, solution] = [problemKey(request), solutionOf(request)];
  if (!solution)
    throw new InputError('There is no kernel to test yet. Choose Code, and write your own.');
  if (!options.trustKernel)
    throw new InputError('This code came in a file, and waits for "Trust and run".');

  useCaseTests.getState()[key]?.stop?.abort();
  const stop = new AbortController();
  const { signal } = stop;
  const assignment = assignmentOf(request, freshSeed());
  useCaseTests.setState({ [key]: { assignment, solution, results: [], stop } });
  const change = (changes: Partial<CaseTest>) =>
    useCaseTests.setState(({ [key]: test }) =>
      test?.stop === stop ? { [key]: { ...test, ...changes } } : {},
    );
  useApp.setState({ page: 'lab' });
  changeWorkspace({ tab: 'cases' });
  try {
    const conditions = await conditionsFor(lab, request, options, signal);
    change({ gpu: conditions.gpu?.name });
    const testing = { grader: lab, assignment, conditions, signal };
    await testSolution(testing, solution, (results) => change({ results }));
  } catch (error) {
    change({ failure: messageOf(error) });
  } finally {
    change({ stop: undefined });
  }
}

/** With its seed, so that the run shows the very mistake that the test found. */
export function loadCase(testCase: Case, solution: Solution): void {
  replaceRequest({ ...currentRequest(), params: paramsFor(testCase, solution), sweep: undefined });
  changeWorkspace({ tab: undefined });
  showOwnKernel();
  run();
}
