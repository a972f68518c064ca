/** Sorts all that was handed in into students' submissions, and what is left out with a reason. */
import { groupBy } from '../base/collections';
import { InputError } from '../base/errors';
import type { Problem } from '../model/problems/problem';
import {
  byName,
  candidateReader,
  latestFirst,
  refused,
  whyOutranked,
  type Candidate,
} from './candidates';
import type { HandedIn } from './handed-in';
import { headerOwners, isHeader } from './own-headers';
import { isNamedAsSolution, mayHoldSolution } from './solution-file';
import {
  enrolledOwnerOf,
  givenNameOf,
  keyOfStudent,
  MOST_VERSIONS,
  ownersOf,
  type Student,
} from './students';
import { unpack, type LeftOut } from './unpacking';

export interface Submission extends Pick<Candidate, 'solution' | 'unchanged' | 'isProgram'> {
  file: string;
  student: Student;
  /** The user named this very file, and no course system says whose it is. */
  isLoose: boolean;
  /** Of one student's files, the latest counts. The others are graded too. */
  counts: boolean;
  /** The name of the file that counts in its place, and why. */
  outranked?: { by: string; reason: string };
  /** The names of the student's own headers that stand in its source. */
  headers: string[];
  /** The files of all who handed in this text, itself among them. Absent if nobody else did. */
  identical?: string[];
}

type Owned = Candidate & { student: Student };

/** Reads again the solutions of those who also handed in headers. */
async function withHeaders(
  owned: Owned[],
  others: HandedIn[],
  read: ReturnType<typeof candidateReader>,
): Promise<Owned[]> {
  const ownerOf = headerOwners(owned);
  const headers = groupBy(others.filter(isHeader), (header) => ownerOf(header) ?? '');
  for (const { file, student } of owned.filter((each) => isHeader(each.file)))
    headers.set(keyOfStudent(student), [...(headers.get(keyOfStudent(student)) ?? []), file]);
  const whole: Owned[] = [];
  for (const each of owned) {
    const { file, student, likeness } = each;
    const own = likeness && headers.get(keyOfStudent(student));
    whole.push(own ? { ...(await read(file, own)), student } : each);
  }
  return whole;
}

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
    const isSure = isNamedAsSolution(file) && !(isHeader(file) && files.length > 1);
    const candidate = isSure || mayHoldSolution(file) ? await read(file) : undefined;
    if (candidate && (isSure || candidate.definesKernel)) candidates.push(candidate);
    else others.push(file);
  }
  const standIns = withoutKernels(others, candidates);
  const leaveOutOthers = (used: HandedIn[]): void => {
    const isUsed = new Set([...standIns.map(({ file }) => file), ...used]);
    for (const { path } of others.filter((file) => !isUsed.has(file)))
      leftOut.push({ file: path, reason: 'not a kernel' });
  };

  const all = [...candidates, ...standIns];
  if (all.length === 0) {
    leaveOutOthers([]);
    const named = leftOut.slice(0, MOST_NAMED_IN_ERROR);
    const lines = named.map(({ file, reason }) => `\n  ${file}: ${reason}`).join('');
    throw new NothingToGrade(`There is no .cu file or snapshot to grade.${lines}`);
  }
  const paths = all.map(({ file }) => file.path);
  const owners = ownersOf(paths, [problem.name, problem.kernel?.name ?? '']);
  const owned = await withHeaders(
    all.map((each, index) => ({ ...each, student: owner ?? (owners[index] as Student) })),
    others,
    read,
  );
  leaveOutOthers(owned.flatMap(({ headers = [] }) => headers));
  const kept = [...groupBy(owned, ({ student }) => keyOfStudent(student)).values()].flatMap(
    (versions) => {
      for (const { file } of versions.sort(latestFirst).splice(MOST_VERSIONS))
        leftOut.push({
          file: file.path,
          reason: `older than ${MOST_VERSIONS} others of its student`,
        });
      return versions.map((version) => ({ ...version, counting: versions[0] ?? version }));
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
  const submissions = kept.map((each): Submission => {
    const { file, student, solution, unchanged, isProgram, counting, headers = [] } = each;
    const counts = counting.file === file;
    const by = givenNameOf(counting.file.path);
    return {
      ...{ file: file.path, student, counts, solution, unchanged, isProgram },
      isLoose: file.foundAs === undefined && student.id === undefined,
      outranked: counts ? undefined : { by, reason: whyOutranked(each, counting) },
      headers: headers.map(({ path }) => givenNameOf(path)),
      identical: identical.get(each.likeness),
    };
  });
  return { submissions, leftOut: leftOut.sort((a, b) => byName(a.file, b.file)) };
}
