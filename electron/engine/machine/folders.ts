import { readdirSync } from 'node:fs';
import path from 'node:path';

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

/** The entries of a folder that match, with the highest version first. */
export const newestIn = (folder: string, pattern: RegExp): string[] =>
  namesIn(folder)
    .filter((name) => pattern.test(name))
    .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }))
    .map((name) => path.join(folder, name));

/** Of a list such as PATH. A relative one would be whichever folder the user happens to be in. */
export const foldersOnPath = (list = ''): string[] =>
  list.split(path.delimiter).filter((folder) => path.isAbsolute(folder));
