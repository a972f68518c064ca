/** A graded class, and what its teacher should be told of it. */
import { groupBy, sum, unique } from '../base/collections';
import { count, list, plural } from '../base/format';
import { DEVICE_CODE_ONLY } from '../compiling/host-code';
import { NO_HEADER } from '../compiling/messages';
import { area, WARP_SIZE } from '../model/geometry';
import type { CaseResult } from '../files/grading-progress';
import type { Assignment } from './assignment';
import { casesText, hasFullMarks, marksOf, scoreOf, type Mark } from './marks';
import { commonMistakes, kindOfMistake, mistakesIn, type CommonMistake } from './mistakes';
import { keyOfStudent, type Student } from './students';
import type { Submission } from './submissions';
import type { LeftOut } from './unpacking';

export type Graded = Submission & { results: CaseResult[] };

export interface ClassReport {
  assignment: Assignment;
  /** Absent if the solutions were replayed. */
  gpu?: string;
  graded: Graded[];
  leftOut: LeftOut[];
  /** False after an interruption. The cases that were not reached are then `cancelled`. */
  isComplete: boolean;
}

export const isUnfinished = (marks: Mark[]): boolean =>
  marks.some(({ status }) => status === 'cancelled');

export const pointsText = (score: number, maxScore: number): string => `${score} of ${maxScore}`;

const UNCHANGED = {
  empty: 'It is empty.',
  starter: 'It is the untouched starter.',
  reference: 'It is a copy of the reference.',
};
const MOST_TWINS_NAMED = 3;

function twinsText({ file, identical = [] }: Submission): string[] {
  const others = identical.slice(0, MOST_TWINS_NAMED + 1).filter((other) => other !== file);
  const named = others.slice(0, MOST_TWINS_NAMED);
  const more = identical.length - 1 - named.length;
  if (named.length === 0) return [];
  return [`It is identical to ${list(more > 0 ? [...named, `${count(more)} more`] : named)}.`];
}

/** No case may pass or go undecided without the teacher hearing what was left unchecked. */
function doubtsText(marks: Mark[]): string[] {
  const doubtful = marks.filter(
    ({ verdict, reasons }) => verdict === 'undecided' || (verdict === 'passed' && reasons[0]),
  );
  const groups = groupBy(doubtful, ({ verdict, reasons, status }) => {
    const kinds = unique(reasons.map(({ code }) => kindOfMistake(code))).join(', ') || status;
    return `${verdict === 'passed' ? 'Passed' : 'Undecided, and given no points, on'} #: ${kinds}.`;
  });
  return [...groups].map(([text, some]) => text.replace('#', casesText(some)));
}

/** A right kernel may lose its points for what stands around it. */
function surroundingsText({ isProgram, headers }: Submission, marks: Mark[]): string[] {
  if (hasFullMarks(marks)) return [];
  const errors = marks[0]?.findings.filter(({ code }) => code === 'compile-error') ?? [];
  const says = (words: string) => errors.some(({ message }) => message.includes(words));
  if (says(DEVICE_CODE_ONLY))
    return [
      'It has host code, which cannot be compiled here. Take that out, or on Linux or macOS grade on the CPU.',
    ];
  return [
    says(NO_HEADER) && 'It includes a header that was not found.',
    isProgram &&
      (errors.length > 0
        ? 'It is a whole program, whose host code must compile too.'
        : 'It is a whole program. Its kernel was marked, but not with the launch in its main.'),
    headers.length > 0 && `Its lines are counted with ${list(headers)} put in.`,
  ].filter((text) => typeof text === 'string');
}

/** Each is about how the lanes of one warp go together. */
const AMONG_LANES = ['uncoalesced-access', 'bank-conflicts', 'divergent-branch'];

/** With few lanes to a warp, a slow kernel can escape what a case forbids. */
function smallBlocksText(marks: Mark[]): string[] {
  const threadsOf = ({ launch }: Mark) => (launch ? area(launch.block) : Infinity);
  const escaped = marks.filter(
    (mark) =>
      mark.verdict === 'passed' &&
      threadsOf(mark) < WARP_SIZE &&
      mark.case.forbid.some((code) => AMONG_LANES.includes(code)),
  );
  if (!escaped[0]) return [];
  const threads = plural(threadsOf(escaped[0]), 'thread');
  return [
    `It passed ${casesText(escaped)} with blocks of ${threads}, less than a warp, where what is forbidden may not show.`,
  ];
}

/** What a teacher may want to look into. Students are told none of it. */
export function remarksOn(submission: Submission, marks: Mark[]): string[] {
  const { outranked } = submission;
  const unreadable = marks[0]?.findings.find(({ code }) => code === 'unreadable');
  return [
    ...(unreadable ? [unreadable.message] : []),
    ...(outranked ? [`${outranked.by} counts instead: ${outranked.reason}.`] : []),
    ...(submission.unchanged ? [UNCHANGED[submission.unchanged]] : []),
    ...twinsText(submission),
    ...(isUnfinished(marks)
      ? ['The grading was stopped before its end.']
      : [...surroundingsText(submission, marks), ...smallBlocksText(marks), ...doubtsText(marks)]),
  ];
}

/** Files that were named one by one may as well be one person's attempts. */
export const whoOf = ({ graded }: ClassReport): 'student' | 'solution' =>
  graded.every(({ isLoose }) => isLoose) ? 'solution' : 'student';

/** Those who share a name are told apart by their number. */
export function studentNamer({ graded }: ClassReport): (student: Student) => string {
  const byName = groupBy(graded, ({ student }) => student.name);
  return (student) => {
    const { name, id } = student;
    const isShared = byName
      .get(name)
      ?.some((each) => keyOfStudent(each.student) !== keyOfStudent(student));
    return isShared && id ? `${name} (${id})` : name;
  };
}

export const NO_HIDDEN_CASES = 'A packed problem has no hidden cases.';

const countedMarks = ({ assignment, graded }: ClassReport): Mark[][] =>
  graded.filter(({ counts }) => counts).map(({ results }) => marksOf(assignment, results));

export const mistakesOfClass = (report: ClassReport): CommonMistake[] =>
  commonMistakes(countedMarks(report).map(mistakesIn));

export function summaryOf(report: ClassReport): string {
  const all = countedMarks(report);
  const finished = all.filter((marks) => !isUnfinished(marks));
  const undecided = finished.filter((marks) =>
    marks.some(({ verdict }) => verdict === 'undecided'),
  );
  const mean = Number((sum(finished.map(scoreOf)) / (finished.length || 1)).toFixed(2));
  const parts = [
    `${count(finished.filter(hasFullMarks).length)} with full marks`,
    `a mean of ${pointsText(mean, report.assignment.maxScore)}`,
    undecided.length > 0 && `${count(undecided.length)} with undecided cases`,
    finished.length < all.length && `${count(all.length - finished.length)} not graded yet`,
  ];
  return `${plural(all.length, whoOf(report))}: ${parts.filter(Boolean).join(', ')}`;
}

/** Where the verdicts came from, and how to get them again. */
export function methodOf(
  { assignment: { seed, on }, gpu }: Pick<ClassReport, 'assignment' | 'gpu'>,
  results: CaseResult[],
): string {
  const sandboxes = unique(results.flatMap(({ sandbox }) => sandbox ?? []));
  return [
    `${gpu ? `Run on the ${gpu}` : 'Replayed on the CPU'}${seed ? `, with seed ${seed}` : ''}.`,
    on.problem?.expected && 'Checked against stored outputs, so the inputs are always the same.',
    sandboxes.includes('bubblewrap') && 'Host code ran in the sandbox bubblewrap.',
    sandboxes.includes('process') &&
      'Host code ran in a process of its own, but with no sandbox, so it could read any file of yours.',
  ]
    .filter(Boolean)
    .join(' ');
}
