/** A problem that has changed has a new key, to which what the user wrote for it moves. */
import { sameJson, unique } from '#common/base/collections';
import { joinEarlierKernels } from '#common/files/settings/settings-edit';
import type { Lesson } from '#common/model/problems/lesson';
import { lessonKey, type ProblemKey } from '#common/model/problems/problem-key';
import { useApp } from '../../stores/app';
import { replaceKernel, useControls } from '../../stores/controls';
import { forgetAttempt } from '../../stores/lessons';

export function moveEarlierKernels(from: ProblemKey, to: ProblemKey): void {
  const { earlierKernels } = useControls.getState();
  const moved = earlierKernels
    .filter(({ experiment }) => experiment === from)
    .map((each) => ({ ...each, experiment: to }));
  useControls.setState({ earlierKernels: joinEarlierKernels(moved, earlierKernels) });
}

/** Some may have left its folder since, and may come back. */
function lessonsWorkedOn(problem: ProblemKey): string[] {
  const { drafts, passedLessons } = useControls.getState();
  const prefix = lessonKey(problem);
  return Object.keys({ ...drafts, ...passedLessons })
    .filter((key) => key.startsWith(prefix))
    .map((key) => key.slice(prefix.length));
}

/** An answer that was only the start becomes the new start. */
export function moveLessonWork(
  old: ProblemKey,
  key: ProblemKey,
  before: Lesson[],
  now: Lesson[],
): void {
  for (const name of unique([...before.map((lesson) => lesson.name), ...lessonsWorkedOn(old)])) {
    const [from, to] = [lessonKey(old, name), lessonKey(key, name)];
    const [was, is] = [before, now].map((lessons) => lessons.find((each) => each.name === name));
    const { drafts, passedLessons } = useControls.getState();
    const [draft, passedAt] = [drafts[from], passedLessons[from]];
    if (!sameJson(is, was)) forgetAttempt(to);
    if (draft !== undefined) replaceKernel(draft === was?.start ? (is?.start ?? draft) : draft, to);
    if (passedAt) useControls.setState({ passedLessons: { ...passedLessons, [to]: passedAt } });
    if (from !== to) moveEarlierKernels(from, to);
    if (useApp.getState().lesson === from) useApp.setState({ lesson: to });
  }
}
