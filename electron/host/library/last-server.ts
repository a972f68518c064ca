/**
 * The server that the window last reached. Its set-up command is run there, so it is kept apart from
 * the settings, which a browser may write.
 */
import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { readJson, writeJson } from '#common/files/json';
import { serverSchema, type Server } from '#common/model/server';
import { failedTo, readBytes, writeWhole } from '../disk/files';

const fileIn = (home: string): string => path.join(home, 'server.json');

export async function saveLastServer(home: string, server: Server): Promise<void> {
  await mkdir(home, { recursive: true }).catch(failedTo('create', home));
  await writeWhole(fileIn(home), writeJson(server));
}

export const lastServer = (home: string): Promise<Server | undefined> =>
  readBytes(fileIn(home))
    .then((bytes) => readJson(fileIn(home), bytes, (json) => serverSchema.parse(json)))
    .catch(() => undefined);
