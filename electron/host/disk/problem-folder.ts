import { readdir, stat } from 'node:fs/promises';
import path from 'node:path';
import { readJson } from '#common/files/json';
import { readLessons } from '#common/files/problems/lesson-files';
import {
  belongsToProblem,
  DEFINITION_FILE,
  readProblem,
} from '#common/files/problems/problem-file';
import { packedProblemFrom } from '#common/files/problems/problem-pack';
import { builtInProblems } from '#common/model/problems/catalogue';
import type { ProblemData } from '#common/model/problems/definition';
import type { Lesson } from '#common/model/problems/lesson';
import { failedTo, readBytes, readKernelFile } from './files';

/** The files that belong to the folder's problem, by their paths in it. */
async function filesIn(folder: string): Promise<Record<string, string>> {
  const pathsIn = async (part: string) =>
    (await readdir(path.join(folder, part)).catch(() => [])).map((name) => `${part}/${name}`);
  const parts = await Promise.all(['kernels', ...(await pathsIn('lessons'))].map(pathsIn));
  const files: Record<string, string> = {};
  for (const name of [...(await readdir(folder)), ...parts.flat()].sort()) {
    // Windows and macOS do not care about the case of a name, so their users do not either.
    if (belongsToProblem(name.toLowerCase()))
      files[name.toLowerCase()] = await readKernelFile(path.join(folder, name));
  }
  return files;
}

/** `given` is the folder, its problem.json, or a packed problem. The problem has its hidden cases too. */
export async function readProblemFolder(given: string): Promise<ProblemData> {
  const isFolder = (await stat(given).catch(failedTo('read', given))).isDirectory();
  if (!isFolder && path.basename(given).toLowerCase() !== DEFINITION_FILE)
    return readJson(given, await readBytes(given), packedProblemFrom);
  const definition = isFolder ? path.join(given, DEFINITION_FILE) : given;
  const bytes = await readBytes(definition);
  return readProblem(definition, bytes, await filesIn(path.dirname(definition)));
}

/** By the names of their problems. They are in no bundle, since the first picture needs none. */
export async function readBuiltInLessons(folder: string): Promise<Record<string, Lesson[]>> {
  const entries = builtInProblems.map(async (problem) => {
    const files = await filesIn(path.join(folder, problem.name));
    return [problem.name, readLessons(problem, files, `${problem.name}/`)] as const;
  });
  return Object.fromEntries(await Promise.all(entries));
}
