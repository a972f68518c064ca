/** Sorts all that was handed in into students' submissions, and what is left out with a reason. */
import { groupBy } from '../base/collections';
import { InputError, messageOf } from '../base/errors';
import type { Problem } from '../model/problems/problem';
import { offsetInCode } from '../model/source/syntax';
import { REFERENCE_FILE, STARTER_FILE } from '../model/problems/definition';
import type { Solution } from './assignment';
import type { HandedIn } from './handed-in';
import { isNamedAsSolution, likenessOf, mayHoldSolution, solutionIn } from './solution-file';
import {
  enrolledOwnerOf,
  keyOfStudent,
  MOST_VERSIONS,
  ownersOf,
  versionOf,
  type Student,
} from './students';
import { unpack, type LeftOut } from './unpacking';

export interface Submission {
  file: string;
  student: Student;
  /** Of one student's files, the latest counts. The others are graded too. */
  counts: boolean;
  /** Reads the file again, so that a class's sources are never in memory together. */
  solution(): Promise<Solution>;
  /** What it is, apart from layout and comments, if it is not the student's own work. */
  unchanged?: 'empty' | 'starter' | 'reference';
  /** The files of all who handed in this text, itself among them. Absent if nobody else did. */
  identical?: string[];
}

type Candidate = Pick<Submission, 'solution' | 'unchanged'> & {
  file: HandedIn;
  likeness?: string;
  namesKernel?: boolean;
};

const refused = (file: HandedIn, reason: string): Candidate => ({
  file,
  solution: () => Promise.reject(new InputError(reason)),
});

function candidateReader(problem: Problem): (file: HandedIn) => Promise<Candidate> {
  const known = new Map<string, Submission['unchanged']>([
    [likenessOf(problem.files[REFERENCE_FILE] ?? ''), 'reference'],
    [likenessOf(problem.files[STARTER_FILE] ?? ''), 'starter'],
    [likenessOf(''), 'empty'],
  ]);
  return async (file) => {
    const solution = () => solutionIn(file, problem);
    try {
      const { source } = (await solution()).kernel;
      const likeness = likenessOf(source);
      const has = (word: string) => offsetInCode(source, word) >= 0;
      const namesKernel = has('__global__') && [problem.kernel?.name ?? '', 'solve'].some(has);
      return { file, solution, likeness, namesKernel, unchanged: known.get(likeness) };
    } catch (error) {
      return refused(file, messageOf(error));
    }
  };
}

/** The file that counts comes first. A stray hello.cu or an untouched starter never outranks work. */
function latestFirst(a: Candidate, b: Candidate): number {
  const rankOf = ({ file, namesKernel = false, unchanged }: Candidate): number[] => [
    ...[namesKernel, !unchanged].map(Number),
    ...versionOf(file.path),
    file.modifiedMs,
  ];
  const [first, second] = [rankOf(a), rankOf(b)];
  const difference = second.map((rank, index) => rank - (first[index] ?? 0)).find(Boolean);
  return difference ?? byName(b.file.path, a.file.path);
}

const byName = new Intl.Collator('en', { numeric: true }).compare;

/** Whoever a course system lists gets a row, even if they handed in only a report. */
function withoutKernels(others: HandedIn[], candidates: Candidate[]): Candidate[] {
  const ownerOf = ({ path }: HandedIn) => {
    const owner = enrolledOwnerOf(path);
    return owner ? keyOfStudent(owner) : '';
  };
  const served = new Set(['', ...candidates.map(({ file }) => ownerOf(file))]);
  return [...groupBy(others, ownerOf)].flatMap(([owner, [file]]) =>
    file && !served.has(owner) ? [refused(file, 'No .cu file was handed in.')] : [],
  );
}

/** The fault lies with what was handed in, and not with the problem or the machine. */
export class NothingToGrade extends InputError {}

const MOST_NAMED_IN_ERROR = 20;

/** With an `owner`, all the files are theirs, whatever the paths say. */
export async function sortOut(
  given: HandedIn[],
  problem: Problem,
  signal: AbortSignal,
  owner?: Student,
): Promise<{ submissions: Submission[]; leftOut: LeftOut[] }> {
  const { files, refusedZips, leftOut } = await unpack(given, signal);
  if (files.length === 0 && refusedZips.length > 0)
    throw new NothingToGrade(
      refusedZips.map(({ file, reason }) => `${file.path}: ${reason}`).join('\n'),
    );

  const read = candidateReader(problem);
  const candidates = refusedZips.map(({ file, reason }) => refused(file, reason));
  const others: HandedIn[] = [];
  for (const file of files) {
    signal.throwIfAborted();
    const isSure = isNamedAsSolution(file);
    const candidate = isSure || mayHoldSolution(file) ? await read(file) : undefined;
    if (candidate && (isSure || candidate.namesKernel)) candidates.push(candidate);
    else others.push(file);
  }
  const standIns = withoutKernels(others, candidates);
  const standingIn = new Set(standIns.map(({ file }) => file));
  for (const { path } of others.filter((file) => !standingIn.has(file)))
    leftOut.push({ file: path, reason: 'not a kernel' });

  const all = [...candidates, ...standIns];
  if (all.length === 0) {
    const named = leftOut.slice(0, MOST_NAMED_IN_ERROR);
    const lines = named.map(({ file, reason }) => `\n  ${file}: ${reason}`).join('');
    throw new NothingToGrade(`There is no .cu file or snapshot to grade.${lines}`);
  }
  const paths = all.map(({ file }) => file.path);
  const owners = ownersOf(paths, [problem.name, problem.kernel?.name ?? '']);
  const owned = all.map((each, index) => ({
    ...each,
    student: owner ?? (owners[index] as Student),
  }));
  const kept = [...groupBy(owned, ({ student }) => keyOfStudent(student)).values()].flatMap(
    (versions) => {
      for (const { file } of versions.sort(latestFirst).splice(MOST_VERSIONS))
        leftOut.push({
          file: file.path,
          reason: `older than ${MOST_VERSIONS} others of its student`,
        });
      return versions.map((version, index) => ({ ...version, counts: index === 0 }));
    },
  );
  kept.sort((a, b) => byName(a.file.path, b.file.path));

  const identical = new Map<string | undefined, string[]>();
  const written = kept.filter(({ likeness, unchanged }) => likeness && !unchanged);
  for (const [likeness, group] of groupBy(written, (each) => each.likeness ?? '')) {
    if (new Set(group.map(({ student }) => keyOfStudent(student))).size > 1)
      identical.set(
        likeness,
        group.map(({ file }) => file.path),
      );
  }
  const submissions = kept.map(({ file, student, counts, solution, unchanged, likeness }) => ({
    ...{ file: file.path, student, counts, solution, unchanged },
    identical: identical.get(likeness),
  }));
  return { submissions, leftOut: leftOut.sort((a, b) => byName(a.file, b.file)) };
}
