/** From the files under a problem's `lessons` to its lessons. */
import { strToU8 } from 'fflate';
import { unique } from '../../base/collections';
import { InputError } from '../../base/errors';
import { readBySchema } from '../../base/schema';
import {
  byOrder,
  lessonDefinitionSchema,
  MOST_LESSONS,
  type Lesson,
} from '../../model/problems/lesson';
import { slug } from '../../model/problems/names';
import type { Problem } from '../../model/problems/problem';
import { validateLesson } from '../../model/problems/read-problem';
import { readJson } from '../json';

export const LESSON_FILE = /^lessons\/([^/]+)\/(?:lesson\.(?:json|md)|(?:start|solution)\.cu)$/;

type Files = Record<string, string>;

function readLesson(problem: Problem, name: string, files: Files, where: string): Lesson {
  const folder = `${where}lessons/${name}`;
  const [complaint] = slug.safeParse(name).error?.issues ?? [];
  if (complaint) throw new InputError(`${folder} needs another name. ${complaint.message}.`);
  const required = (file: string): string => {
    const text = files[`lessons/${name}/${file}`];
    if (text === undefined) throw new InputError(`${folder} has no ${file}.`);
    return text;
  };
  const [text, start] = [required('lesson.md'), required('start.cu')];
  const solution = files[`lessons/${name}/solution.cu`];
  return readJson(`${folder}/lesson.json`, strToU8(required('lesson.json')), (json) => {
    const lesson = { ...readBySchema(lessonDefinitionSchema, json), name, text, start, solution };
    validateLesson(problem, lesson);
    return lesson;
  });
}

/** `files` are by their paths in the problem's folder. In messages, `where` comes before those. */
export function readLessons(problem: Problem, files: Files, where = ''): Lesson[] {
  const names = unique(Object.keys(files).flatMap((path) => LESSON_FILE.exec(path)?.[1] ?? []));
  if (names.length > MOST_LESSONS)
    throw new InputError(
      `${where}lessons has ${names.length} lessons, and a problem may have ${MOST_LESSONS}.`,
    );
  return names
    .sort()
    .map((name) => readLesson(problem, name, files, where))
    .sort(byOrder);
}
