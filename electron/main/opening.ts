/** From the paths that the user chose, dropped or named, to what the page gets. */
import { stat } from 'node:fs/promises';
import path from 'node:path';
import { DEFINITION_FILE } from '#common/files/problem-file';
import type { Opened } from '#common/protocol/desktop';
import { failedTo, readBytes } from '../host/files';
import { readProblemFolder } from '../host/problem-folder';
import type { Origins } from './origins';

export async function readOpened([given = '']: string[], origins: Origins): Promise<Opened> {
  const name = path.basename(given);
  const isFolder = (await stat(given).catch(failedTo('read', given))).isDirectory();
  if (!isFolder && name !== DEFINITION_FILE)
    return { type: 'file', name, base64: Buffer.from(await readBytes(given)).toString('base64') };
  const folder = isFolder ? given : path.dirname(given);
  const problem = await readProblemFolder(folder);
  return { type: 'problem', problem, origin: await origins.add([folder]) };
}
