/** Tries an answer to a lesson, for the window and `problem test` alike. */
import { list } from '../base/format';
import type { ProgramSnapshot } from '../files/program-snapshot';
import type { Snapshot } from '../files/snapshot';
import { areMet, goalsOf, reasonsOf, type Goal } from '../judging/lesson-goals';
import type { ProblemCheck } from '../judging/problem-test';
import { problemOf, type OnProblem } from '../model/problems/catalogue';
import { casesOf, isOnProgram, type Lesson } from '../model/problems/lesson';
import { DEFAULT_CHECK_OPTIONS, type CheckJob } from '../model/program';
import { readRequest } from '../model/request';
import { DEFAULT_OPTIONS, type Request, type RunOptions } from '../model/request-schema';
import type { Run } from '../model/run';
import { CUSTOM } from '../model/source/own-kernel';
import type { labCalls } from '../protocol/lab';
import type { Handlers } from '../protocol/rpc';
import { quietly } from './test-solution';
import { unique } from '../base/collections';

export interface LessonTrial {
  lab: Pick<Handlers<typeof labCalls>, 'run' | 'check'>;
  on: OnProblem;
  lesson: Lesson;
  signal: AbortSignal;
}

/** Of a kernel, `snapshot` has the case that most needs a look. */
export type LessonOutcome = { goals: Goal[] } & (
  { snapshot: Snapshot; job?: undefined } | { snapshot: ProgramSnapshot; job: CheckJob }
);

/** Always a replay, so that a lesson is the same with a GPU and without. */
export const LESSON_OPTIONS: RunOptions = {
  ...DEFAULT_OPTIONS,
  device: 'cpu',
  untimed: true,
  pictured: true,
  trustKernel: true,
};

export const LESSON_PROGRAM_FILE = 'lesson.cu';

export const lessonRequests = (on: OnProblem, lesson: Lesson, source: string): Request[] =>
  casesOf(lesson).map(({ params }) =>
    readRequest({ ...on, params, variants: [CUSTOM], kernel: { source } }),
  );

async function tryKernel(trial: LessonTrial, source: string): Promise<LessonOutcome> {
  const { lab, on, lesson, signal } = trial;
  const runs: Run[] = [];
  let shown: Snapshot | undefined;
  for (const request of lessonRequests(on, lesson, source)) {
    const job = { request, options: LESSON_OPTIONS, keep: false };
    const { snapshot } = await lab.run(job, quietly(signal));
    signal.throwIfAborted();
    runs.push(...snapshot.runs);
    const isRight = snapshot.runs.every(({ status }) => status === 'ok');
    if (!shown || !isRight) shown = snapshot;
    if (!isRight) break;
  }
  return { goals: goalsOf(problemOf(on), lesson, runs), snapshot: shown as Snapshot };
}

async function tryProgram(trial: LessonTrial, text: string): Promise<LessonOutcome> {
  const { lab, on, lesson, signal } = trial;
  const job: CheckJob = {
    program: { files: [{ name: LESSON_PROGRAM_FILE, text }], units: [LESSON_PROGRAM_FILE] },
    options: { ...DEFAULT_CHECK_OPTIONS, device: 'cpu', trustProgram: true },
  };
  const { snapshot } = await lab.check({ ...job, keep: false }, quietly(signal));
  signal.throwIfAborted();
  return { goals: goalsOf(problemOf(on), lesson, snapshot.runs), snapshot, job };
}

export const tryLesson = (trial: LessonTrial, source: string): Promise<LessonOutcome> =>
  (isOnProgram(trial.lesson) ? tryProgram : tryKernel)(trial, source);

/** Whether a lesson is fit to hand out: its start fails for its reason, and its solution passes. */
export async function testLesson(trial: LessonTrial): Promise<ProblemCheck> {
  const { name, start, solution, startFailsWith: meant } = trial.lesson;
  const fault = (text: string): ProblemCheck => ({
    verdict: 'fault',
    text: `lessons/${name}: ${text}`,
  });
  const { goals } = await tryLesson(trial, start);
  if (areMet(goals)) return fault('start.cu already passes.');
  const reasons = reasonsOf(goals);
  if (!reasons.some(({ code }) => code === meant)) {
    const found = list(unique(reasons.map(({ code }) => code)));
    return fault(`start.cu fails with ${found}, and not with ${meant}. ${reasons[0]?.message}`);
  }
  if (solution === undefined) return fault('there is no solution.cu to show that it can be done.');
  const solved = (await tryLesson(trial, solution)).goals;
  if (!areMet(solved)) return fault(`solution.cu does not pass. ${reasonsOf(solved)[0]?.message}`);
  const text = `lessons/${name}: start.cu fails with ${meant}, and solution.cu passes.`;
  return { verdict: 'ok', text };
}
