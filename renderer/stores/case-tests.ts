/** The last "Test all cases" of each problem. */
import { create } from 'zustand';
import { sameJson } from '#common/base/collections';
import type { CaseResult } from '#common/files/grading-progress';
import { solutionOf, type Assignment, type Solution } from '#common/grading/assignment';
import { marksOf, type Mark } from '#common/grading/marks';
import type { ProblemKey } from '#common/model/problems/problem-key';
import { useKey, useRequest } from './controls';

export interface CaseTest {
  assignment: Assignment;
  solution: Solution;
  /** Of the cases so far. */
  results: CaseResult[];
  gpu?: string;
  /** Present while it runs. */
  stop?: AbortController;
  /** Why it could not go on. */
  failure?: string;
}

export const useCaseTests = create<Record<ProblemKey, CaseTest | undefined>>(() => ({}));

export function useCaseTest(): CaseTest | undefined {
  const key = useKey();
  return useCaseTests((tests) => tests[key]);
}

/** None once the kernel or its block has changed since the test. */
export function useMarksOfKernel(): Mark[] {
  const [test, now] = [useCaseTest(), solutionOf(useRequest())];
  return test && sameJson(test.solution, now) ? marksOf(test.assignment, test.results) : [];
}
