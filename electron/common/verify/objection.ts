/** What a rule found, to follow a run's name: "naive: it has no result". Falsy if all is well. */
export type Objection = string | false | undefined;

export const raised = (objections: Objection[]): string[] =>
  objections.flatMap((objection) => objection || []);

export const near = (a: number, b: number, share = 1e-9): boolean =>
  Math.abs(a - b) <= share * Math.max(Math.abs(a), Math.abs(b));
