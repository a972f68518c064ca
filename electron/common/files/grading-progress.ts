/** What a grading keeps as it goes, so that it can go on after an interruption. */
import { z } from 'zod';
import { endingSchema, findingSchema, launchSchema } from '../model/run';

/** What is kept of one solution's run on one case. */
export const caseResultSchema = z.object({
  status: endingSchema,
  findings: z.array(findingSchema),
  launch: launchSchema.optional(),
  /** What confined a solution that has host code. */
  sandbox: z.string().optional(),
});
export type CaseResult = z.infer<typeof caseResultSchema>;

const testedSolutionSchema = z.object({
  /** Of the solution, so that a file which has changed meanwhile is graded again. */
  digest: z.string().max(64),
  results: z.array(caseResultSchema).max(256),
});
export type TestedSolution = z.infer<typeof testedSolutionSchema>;

export const gradingProgressSchema = z.object({
  seed: z.string().regex(/^\d{1,20}$/),
  tested: z.array(testedSolutionSchema),
});
export type GradingProgress = z.infer<typeof gradingProgressSchema>;
