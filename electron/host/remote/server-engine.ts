/** The self-contained Linux engine, as this computer keeps it. */
import path from 'node:path';
import { InputError } from '#common/base/errors';
import { readBySchema } from '#common/base/schema';
import { readJson } from '#common/files/json';
import {
  archiveOf,
  MANIFEST_FILE,
  manifestSchema,
  SERVER_ENGINE_FOLDER,
  type Manifest,
  type ServerEnginePart,
} from '#common/files/server-engine';
import { APP } from '#common/protocol/session';
import { codeOf, readBytes } from '../disk/files';

export const BUILD_IT =
  'In a checkout on Linux, "npm run build:server" builds it. WARPSCOPE_SERVER_ENGINE may name a copy of the folder that it makes.';

export interface ServerEngine {
  manifest: Manifest;
  fileOf(part: ServerEnginePart): string;
}

export async function findServerEngine(app: string, env = process.env): Promise<ServerEngine> {
  const folder = env.WARPSCOPE_SERVER_ENGINE || path.join(app, SERVER_ENGINE_FOLDER);
  const file = path.join(folder, MANIFEST_FILE);
  const bytes = await readBytes(file).catch((error: unknown) => {
    if (codeOf(error) !== 'ENOENT') throw error;
    throw new InputError(
      `This copy of Warpscope has no engine for servers and notebooks. ${BUILD_IT}`,
    );
  });
  const manifest = readJson(file, bytes, (json) => readBySchema(manifestSchema, json));
  if (manifest.version !== APP.version)
    throw new InputError(`The engine in ${folder} is of another version of Warpscope. ${BUILD_IT}`);
  return { manifest, fileOf: (part) => path.join(folder, archiveOf(part)) };
}
