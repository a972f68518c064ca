/** All lessons as one course: Warpscope's own in their order, and then each opened problem's. */
import { isFromPack } from '../files/problems/problem-pack';
import type { Remembered } from '../files/settings/settings-edit';
import { reasonsOf, type Goal } from '../judging/lesson-goals';
import { FINDING_PAGES } from '../model/finding-codes';
import { problemOf, type OnProblem } from '../model/problems/catalogue';
import { byOrder, type Lesson } from '../model/problems/lesson';
import { lessonKey, problemKey, type ProblemKey } from '../model/problems/problem-key';
import type { Finding } from '../model/run';

export interface CourseLesson {
  key: ProblemKey;
  on: OnProblem;
  lesson: Lesson;
  chapter: string;
  /** Its place in the course, from 1. */
  number: number;
}

export function courseOf(
  builtIn: Record<string, Lesson[]>,
  { requests, problems }: Pick<Remembered, 'requests' | 'problems'>,
): CourseLesson[] {
  const ours = Object.entries(builtIn)
    .flatMap(([experiment, lessons]) => lessons.map((lesson) => ({ on: { experiment }, lesson })))
    .sort((a, b) => byOrder(a.lesson, b.lesson));
  const all = Object.entries(requests).flatMap(([key, { experiment, problem }]) =>
    (problems[key]?.lessons ?? []).map((lesson) => ({
      ...{ on: { experiment, problem }, lesson },
      isPacked: isFromPack(problem, problems[key]),
      likeness: JSON.stringify([experiment, lesson.name, lesson.start]),
    })),
  );
  // A teacher may have opened both a folder and the file that was packed from it.
  const inFolders = new Set(all.flatMap(({ isPacked, likeness }) => (isPacked ? [] : likeness)));
  const opened = all.filter(({ isPacked, likeness }) => !isPacked || !inFolders.has(likeness));
  return [...ours, ...opened].map(({ on, lesson }, index) => ({
    key: lessonKey(problemKey(on), lesson.name),
    on,
    lesson,
    chapter: lesson.chapter ?? problemOf(on).title,
    number: index + 1,
  }));
}

/** The first that is not passed yet. */
export const lessonToContinue = (
  course: CourseLesson[],
  passed: Remembered['passedLessons'],
): CourseLesson | undefined => course.find(({ key }) => !passed[key]);

const MISTAKES: string[] = [...FINDING_PAGES.kernels];

/** Advice on what a later lesson teaches would only distract. */
export const concernsLesson = ({ forbid = [] }: Lesson, { severity, code }: Finding): boolean =>
  forbid.includes(code) || MISTAKES.includes(code) || severity === 'error';

/** What to mend next. A finding with a line says most, and after it the one that the lesson is about. */
export function nextObstacle(lesson: Lesson, goals: Goal[]): Finding | undefined {
  const reasons = reasonsOf(goals);
  return (
    reasons.find(({ lines }) => lines?.length) ??
    reasons.find(({ code }) => code === lesson.startFailsWith) ??
    reasons[0]
  );
}
