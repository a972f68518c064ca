/** What one handed-in file turns out to hold, and which of a student's files counts. */
import { InputError, messageOf } from '../base/errors';
import { REFERENCE_FILE, STARTER_FILE } from '../model/problems/definition';
import type { Problem } from '../model/problems/problem';
import { definitionOf, offsetInCode } from '../model/source/syntax';
import type { Solution } from './assignment';
import type { HandedIn } from './handed-in';
import { withOwnHeaders } from './own-headers';
import { likenessOf, solutionIn } from './solution-file';
import { versionOf } from './students';

export interface Candidate {
  file: HandedIn;
  /** Reads the file again, so that a class's sources are never in memory together. */
  solution: () => Promise<Solution>;
  /** What it is, apart from layout and comments, if it is not the student's own work. */
  unchanged?: 'empty' | 'starter' | 'reference';
  likeness?: string;
  definesKernel?: boolean;
  /** It has a `main`, which is not run. */
  isProgram?: boolean;
  /** The student's own, which stand in its source. */
  headers?: HandedIn[];
}

export const refused = (file: HandedIn, reason: string): Candidate => ({
  file,
  solution: () => Promise.reject(new InputError(reason)),
});

export function candidateReader(
  problem: Problem,
): (file: HandedIn, headers?: HandedIn[]) => Promise<Candidate> {
  const known = new Map<string, Candidate['unchanged']>([
    [likenessOf(problem.files[REFERENCE_FILE] ?? ''), 'reference'],
    [likenessOf(problem.files[STARTER_FILE] ?? ''), 'starter'],
    [likenessOf(''), 'empty'],
  ]);
  return async (file, headers = []) => {
    async function read(): Promise<{ solution: Solution; used: HandedIn[] }> {
      const { kernel, block } = await solutionIn(file, problem);
      const { source, used } = await withOwnHeaders(file, kernel.source, headers);
      return { solution: { kernel: { ...kernel, source }, block }, used };
    }
    try {
      const { solution, used } = await read();
      const { source } = solution.kernel;
      const likeness = likenessOf(source);
      const defines = (name = '') => definitionOf(source, name) !== undefined;
      return {
        ...{ file, likeness, headers: used, unchanged: known.get(likeness) },
        solution: async () => (await read()).solution,
        definesKernel:
          offsetInCode(source, '__global__') >= 0 && [problem.kernel?.name, 'solve'].some(defines),
        isProgram: defines('main') && !defines('solve'),
      };
    } catch (error) {
      return refused(file, messageOf(error));
    }
  };
}

export const byName = new Intl.Collator('en', { numeric: true }).compare;

/** In order. A test driver, a stray hello.cu or an untouched starter never outranks work. */
const MERITS: [reason: string, rankOf: (candidate: Candidate) => number][] = [
  ['this one does not define the kernel', ({ definesKernel }) => Number(definesKernel ?? false)],
  ['this one is not their own work', ({ unchanged }) => Number(!unchanged)],
  ['it was uploaded later', ({ file }) => versionOf(file.path).upload],
  ['by its name it is the later', ({ file }) => versionOf(file.path).finality],
  ['by its name it is the later', ({ file }) => versionOf(file.path).number],
  ['it has the later date', ({ file }) => file.modifiedMs],
];

const decidingMerit = (a: Candidate, b: Candidate) =>
  MERITS.find(([, rankOf]) => rankOf(a) !== rankOf(b));

/** The file that counts comes first. */
export function latestFirst(a: Candidate, b: Candidate): number {
  const [, rankOf] = decidingMerit(a, b) ?? [];
  return rankOf ? rankOf(b) - rankOf(a) : byName(b.file.path, a.file.path);
}

export const whyOutranked = (candidate: Candidate, counting: Candidate): string =>
  decidingMerit(candidate, counting)?.[0] ??
  'it is last by name, and nothing tells which is the later';
