/** From the files of a problem's folder to the problem. */
import { InputError } from '../../base/errors';
import { problemOf } from '../../model/problems/catalogue';
import { PROBLEM_FILE, REFERENCE_FILE, type ProblemData } from '../../model/problems/definition';
import { readProblemData } from '../../model/problems/read-problem';
import { requireKind } from '../header';
import { checkSize, readJson } from '../json';
import { LESSON_FILE, readLessons } from './lesson-files';

export const DEFINITION_FILE = 'problem.json';
const MOST_DEFINITION_BYTES = 2 ** 18;

/** A kernel that problem.json does not list still counts, after those that it does. */
function withAllKernels(json: object, files: Record<string, string>): object {
  const listed = 'kernels' in json ? json.kernels : [];
  if (!Array.isArray(listed)) return json;
  const names = listed.map((kernel: { name?: unknown } | null) => kernel?.name);
  const unlisted = Object.keys(files)
    .flatMap((path) => /^kernels\/(.*)\.cu$/.exec(path)?.[1] ?? [])
    .filter((name) => !names.includes(name))
    .map((name) => ({ name }));
  return unlisted.length > 0 ? { ...json, kernels: [...(listed as unknown[]), ...unlisted] } : json;
}

/** Takes a path within the folder, in small letters. */
export const belongsToProblem = (path: string): boolean =>
  PROBLEM_FILE.test(path) || LESSON_FILE.test(path);

/** `name` is what messages call its problem.json, and `all` are the other files, by their paths. */
export function readProblem(
  name: string,
  definition: Uint8Array,
  all: Record<string, string>,
): ProblemData {
  checkSize(name, definition.length, MOST_DEFINITION_BYTES);
  const files = Object.fromEntries(Object.entries(all).filter(([path]) => PROBLEM_FILE.test(path)));
  const problem = readJson(name, definition, (json) => {
    requireKind(json, 'problem');
    const data = readProblemData({ ...withAllKernels(json as object, files), files });
    if (!Object.hasOwn(files, REFERENCE_FILE))
      throw new InputError(
        `Its folder has no ${REFERENCE_FILE}, the kernel that says what is right.`,
      );
    return data;
  });
  const where = name.slice(0, -DEFINITION_FILE.length);
  const lessons = readLessons(problemOf({ experiment: problem.name, problem }), all, where);
  return lessons.length > 0 ? { ...problem, lessons } : problem;
}
