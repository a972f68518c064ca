import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import {
  MOST_DATA_BYTES,
  MOST_WRITTEN_FILES,
  programFileSchema,
  type DataFile,
} from '#common/model/program';

const DEEPEST_FOLDER = 4;

/** Links are not followed, since they could lead out of a sandbox. */
function plainFilesIn(root: string, folder = '', depth = DEEPEST_FOLDER): string[] {
  return readdirSync(path.join(root, folder), { withFileTypes: true })
    .slice(0, 4 * MOST_WRITTEN_FILES)
    .flatMap((entry) => {
      const name = path.posix.join(folder, entry.name);
      if (entry.isDirectory() && depth > 0) return plainFilesIn(root, name, depth - 1);
      return entry.isFile() ? [name] : [];
    });
}

/** What a program has made or changed in its working folder, as far as the limits allow. */
export function filesWrittenIn(folder: string, given: DataFile[]): DataFile[] {
  const files: DataFile[] = [];
  let spareBytes = MOST_DATA_BYTES;
  try {
    if (realpathSync(folder) !== folder) return [];
    for (const name of plainFilesIn(folder)) {
      const { size } = statSync(path.join(folder, name));
      if (size > spareBytes || !programFileSchema.shape.name.safeParse(name).success) continue;
      const base64 = readFileSync(path.join(folder, name), 'base64');
      if (given.some((file) => file.name === name && file.base64 === base64)) continue;
      spareBytes -= size;
      if (files.push({ name, base64 }) === MOST_WRITTEN_FILES) break;
    }
  } catch {
    // It has removed its own folder, or our right to read it.
  }
  return files;
}
