import { readdir, stat } from 'node:fs/promises';
import path from 'node:path';
import { readJson } from '#common/files/json';
import { DEFINITION_FILE, readProblem } from '#common/files/problems/problem-file';
import { packedProblemFrom } from '#common/files/problems/problem-pack';
import { PROBLEM_FILE, type ProblemData } from '#common/model/problems/definition';
import { failedTo, readBytes, readKernelFile } from './files';

/** `given` is the folder, its problem.json, or a packed problem. The problem has its hidden cases too. */
export async function readProblemFolder(given: string): Promise<ProblemData> {
  const isFolder = (await stat(given).catch(failedTo('read', given))).isDirectory();
  if (!isFolder && path.basename(given).toLowerCase() !== DEFINITION_FILE)
    return readJson(given, await readBytes(given), packedProblemFrom);
  const definition = isFolder ? path.join(given, DEFINITION_FILE) : given;
  const folder = path.dirname(definition);
  const bytes = await readBytes(definition);
  const kernels = await readdir(path.join(folder, 'kernels')).catch(() => []);
  const names = [...(await readdir(folder)), ...kernels.map((name) => `kernels/${name}`)];
  const files: Record<string, string> = {};
  for (const name of names.sort()) {
    // Windows and macOS do not care about the case of a name, so their users do not either.
    if (PROBLEM_FILE.test(name.toLowerCase()))
      files[name.toLowerCase()] = await readKernelFile(path.join(folder, name));
  }
  return readProblem(definition, bytes, files);
}
