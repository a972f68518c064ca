import type { Run } from '../../model/run';

/** What a rule found, to follow a run's name: "naive: it has no result". Falsy if all is well. */
export type Objection = string | false | undefined;

export const raised = (objections: Objection[]): string[] =>
  objections.flatMap((objection) => objection || []);

export const near = (a: number, b: number, share = 1e-9): boolean =>
  Math.abs(a - b) <= share * Math.max(Math.abs(a), Math.abs(b));

/** `others` are the methods that may have checked it, beside the one that checked the right run. */
export const methodObjection = (run: Run, right: Run, ...others: string[]): Objection =>
  ![undefined, right.result?.check, ...others].includes(run.result?.check) &&
  'it names another method than the one that checks it';
