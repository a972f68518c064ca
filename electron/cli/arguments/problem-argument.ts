import { existsSync } from 'node:fs';
import { InputError } from '#common/base/errors';
import { builtInNames, builtInProblem, type OnProblem } from '#common/model/problems/catalogue';
import { readProblemFolder } from '../../host/disk/problem-folder';

/** One of Warpscope's own problems by its name, or anyone's by its folder or packed file. Hidden cases are kept. */
export async function problemArgument(given: string): Promise<OnProblem> {
  const isPath = /[\\/]|^\./.test(given);
  if (isPath || (!builtInNames.includes(given.toLowerCase()) && existsSync(given))) {
    const problem = await readProblemFolder(given);
    return { experiment: problem.name, problem };
  }
  try {
    return { experiment: builtInProblem(given).name };
  } catch (error) {
    throw error instanceof InputError
      ? new InputError(`${error.message} A problem of your own is named by its folder or its file.`)
      : error;
  }
}
