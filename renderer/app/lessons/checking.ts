/** Checking the answer to a lesson. It stays out of the history, and never cancels a run of the lab. */
import { messageOf } from '#common/base/errors';
import type { Remembered } from '#common/files/settings/settings-edit';
import { LESSON_OPTIONS, tryLesson, type LessonOutcome } from '#common/grading/try-lesson';
import { areMet } from '#common/judging/lesson-goals';
import { isOnProgram } from '#common/model/problems/lesson';
import { problemKey } from '#common/model/problems/problem-key';
import { isSolution } from '#common/model/source/solution';
import { concernsLesson, type CourseLesson } from '#common/views/course';
import { lab } from '../../bridge';
import { useApp } from '../../stores/app';
import { editKernel, useControls } from '../../stores/controls';
import { attemptAt, changeAttempt, loadCourse } from '../../stores/lessons';
import { changeProgramWorkspace, showing } from '../../stores/programs';
import { changeWorkspace, workspaceOf } from '../../stores/results';
import { changeListing } from '../opening/problems';
import { showWarpAt } from '../line-links';
import { hasThreads } from '#common/views/code/kernel-pictures';

/** Like a kernel from a file, a teacher's lesson is the user's own once it is among their drafts. */
export const isLessonTrusted = ({ key, on }: CourseLesson, state: Remembered): boolean =>
  !on.problem || (state.problems[problemKey(on)]?.trusted === true && key in state.drafts);

/** That runs with the user's rights, and so only when they ask. */
export const hasHostCode = ({ lesson }: CourseLesson, source: string): boolean =>
  isOnProgram(lesson) || isSolution(source);

export const stopChecking = (key: string): void => attemptAt(key).stop?.abort();

function show({ key, lesson }: CourseLesson, source: string, outcome: LessonOutcome): void {
  const { job, snapshot } = outcome;
  // Half a line does not compile, and the last picture is of more use than none.
  if (snapshot.runs[0]?.findings.some(({ code }) => code === 'compile-error')) return;
  if (job) return changeProgramWorkspace(showing({ snapshot, job }), key);
  const runs = snapshot.runs.map((run) => ({
    ...run,
    findings: run.findings.filter((finding) => concernsLesson(lesson, finding)),
  }));
  const result = { snapshot: { ...snapshot, runs }, pending: [], options: LESSON_OPTIONS };
  changeWorkspace({ result }, key);
  // The costly access stays on show once it has been mended, which is the point of the picture.
  const [[run], { tab, inKernel }] = [runs, workspaceOf(key)];
  const [line] = run?.findings.find((each) => !hasThreads(each))?.lines ?? [];
  if (run && line && tab === 'warp' && !inKernel) showWarpAt({ run, source }, line);
}

function markPassed(key: string): void {
  const { passedLessons } = useControls.getState();
  if (passedLessons[key]) return;
  useControls.setState({ passedLessons: { ...passedLessons, [key]: new Date().toISOString() } });
}

export async function checkAnswer(entry: CourseLesson, source: string): Promise<void> {
  const { key, on, lesson } = entry;
  stopChecking(key);
  const stop = new AbortController();
  changeAttempt(key, { stop });
  try {
    const outcome = await tryLesson({ lab, on, lesson, signal: stop.signal }, source);
    show(entry, source, outcome);
    changeAttempt(key, { source, goals: outcome.goals, failure: undefined });
    if (areMet(outcome.goals)) markPassed(key);
  } catch (error) {
    if (!stop.signal.aborted)
      changeAttempt(key, { source, goals: undefined, failure: messageOf(error) });
  } finally {
    if (attemptAt(key).stop === stop) changeAttempt(key, { stop: undefined });
  }
}

export const shownLesson = async (): Promise<CourseLesson | undefined> =>
  (await loadCourse()).find(({ key }) => key === useApp.getState().lesson);

export async function checkShownLesson(): Promise<void> {
  const entry = await shownLesson();
  if (!entry) return;
  const state = useControls.getState();
  if (!isLessonTrusted(entry, state))
    throw new Error('This lesson has code of its own, which waits for "Trust and check".');
  await checkAnswer(entry, state.drafts[entry.key] ?? entry.lesson.start);
}

export function trustAndCheck(entry: CourseLesson, source: string): Promise<void> {
  changeListing(problemKey(entry.on), { trusted: true });
  editKernel(source, entry.key);
  return checkAnswer(entry, source);
}
