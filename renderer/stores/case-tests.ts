/** The last "Test all cases" of each problem. */
import { create } from 'zustand';
import type { CaseResult } from '#common/files/grading-progress';
import type { Assignment, Solution } from '#common/grading/assignment';
import type { ProblemKey } from '#common/model/problems/problem-key';
import { useKey } from './controls';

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
