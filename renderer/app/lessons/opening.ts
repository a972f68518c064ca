/** The ways into a lesson, and from it into the lab. */
import { isOnProgram } from '#common/model/problems/lesson';
import { problemKey } from '#common/model/problems/problem-key';
import { lessonRequests } from '#common/grading/try-lesson';
import type { CourseLesson } from '#common/views/course';
import { useApp } from '../../stores/app';
import { replaceRequest } from '../../stores/controls';
import { loadCourse } from '../../stores/lessons';
import { usePrograms } from '../../stores/programs';
import { changeWorkspace, useResults } from '../../stores/results';
import { replaceDraft, showOwnKernel } from '../own-kernel';
import { openText } from '../programs/listing';

export function showLesson({ key, lesson }: CourseLesson): void {
  if (isOnProgram(lesson)) usePrograms.setState({ shown: key });
  else if (!useResults.getState().workspaces[key])
    changeWorkspace({ tab: lesson.view === 'warp' ? 'warp' : undefined, layer: lesson.layer }, key);
  useApp.setState({ page: 'lesson', lesson: key });
}

export async function showFirstLesson(): Promise<void> {
  const [first] = await loadCourse();
  if (first) showLesson(first);
}

/** There the sizes and the launch can be changed, and a GPU can time it. */
export function takeToLab({ on, lesson }: CourseLesson, source: string): void {
  if (isOnProgram(lesson)) return openText(`${lesson.name}.cu`, source);
  const [request] = lessonRequests(on, lesson, source);
  if (!request) return;
  replaceRequest({ ...request, variants: undefined });
  replaceDraft(source, problemKey(on));
  useApp.setState({ page: 'lab' });
  showOwnKernel();
}
