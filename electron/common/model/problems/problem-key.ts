/** What tells one problem from another. A name cannot: two teachers may both have an "add". */
import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';
import type { OnProblem } from './catalogue';
import type { ProblemData } from './definition';

declare const IS_KEY: unique symbol;

/** The name of one of Warpscope's own problems. Any other has "@" and a digest after its name. */
export type ProblemKey = string & { [IS_KEY]: true };

export const STATEMENT_FILE = 'statement.md';

/** Stored drafts lie under these keys, so no change to the order of a schema may alter one. */
function inOrder(_key: string, value: unknown): unknown {
  if (typeof value !== 'object' || !value || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/**
 * Of all its code and all that it computes, so that trust can rest on it. Wording, test cases
 * and their stored outputs are left out: a teacher may mend those, and their students keep their
 * kernels and results. So are lessons, each of which waits for trust of its own.
 */
function digestOf(data: ProblemData): string {
  const leftOut = ['$schema', 'title', 'summary', 'icon', 'order', 'cases', 'expected', 'lessons'];
  const substance = {
    ...data,
    ...Object.fromEntries(leftOut.map((name) => [name, undefined])),
    files: { ...data.files, [STATEMENT_FILE]: undefined },
  };
  return bytesToHex(sha256(JSON.stringify(substance, inOrder))).slice(0, 40);
}

const digests = new WeakMap<ProblemData, string>();

/** Ask it of a request, never of a run, whose problem has no files. */
export function problemKey({ experiment, problem }: OnProblem): ProblemKey {
  if (!problem) return experiment as ProblemKey;
  const digest = digests.get(problem) ?? digestOf(problem);
  digests.set(problem, digest);
  return `${experiment}@${digest}` as ProblemKey;
}

/** A lesson's draft and result are kept like a problem's, none of whose keys has a slash. */
export const lessonKey = (problem: ProblemKey, name = ''): ProblemKey =>
  `lesson/${problem}/${name}` as ProblemKey;
