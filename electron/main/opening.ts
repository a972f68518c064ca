/** From the paths that the user chose, dropped or named, to what the page gets. */
import { existsSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import path from 'node:path';
import { InputError } from '#common/base/errors';
import { isSource } from '#common/files/grouping';
import { DEFINITION_FILE } from '#common/files/problems/problem-file';
import type { Opened } from '#common/protocol/desktop';
import { readBytes } from '../host/disk/files';
import { readProblemFolder } from '../host/disk/problem-folder';
import { readProgram } from '../host/disk/program-reading';
import type { Origins } from './origins';

export const isFolder = (given: string): Promise<boolean> =>
  stat(given).then(
    (facts) => facts.isDirectory(),
    () => false,
  );

/** `paths` are one folder, or one of the groups that `groupFiles` makes. */
export async function readOpened(paths: string[], origins: Origins): Promise<Opened> {
  const [first = ''] = paths;
  const name = path.basename(first);
  const folder = (await isFolder(first)) ? first : undefined;
  if (folder ? existsSync(path.join(folder, DEFINITION_FILE)) : name === DEFINITION_FILE) {
    const home = folder ?? path.dirname(first);
    return {
      type: 'problem',
      problem: await readProblemFolder(home),
      origin: await origins.add([home]),
    };
  }
  if (!folder && !isSource(name))
    return { type: 'file', name, base64: Buffer.from(await readBytes(first)).toString('base64') };
  const { program, data } = await readProgram({ named: paths }).catch((error: unknown) => {
    throw error instanceof InputError && !error.message.includes(name)
      ? new InputError(`${name}: ${error.message}`)
      : error;
  });
  return {
    type: 'program',
    name: folder ? name : path.basename(program.units[0] ?? name),
    program,
    data,
    origin: await origins.add(paths),
  };
}
