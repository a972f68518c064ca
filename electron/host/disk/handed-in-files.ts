/** The files that were handed in, from the disk. */
import type { Stats } from 'node:fs';
import { lstat, open, readdir, stat } from 'node:fs/promises';
import path from 'node:path';
import type { HandedIn } from '#common/grading/handed-in';
import { isSystemClutter } from '#common/verify/verify';
import { failedTo, FileError } from './files';

async function readPart(file: string, from: number, length: number): Promise<Uint8Array> {
  const handle = await open(file);
  try {
    const { buffer, bytesRead } = await handle.read(new Uint8Array(length), 0, length, from);
    return buffer.subarray(0, bytesRead);
  } finally {
    await handle.close();
  }
}

const handedIn = (file: string, facts: Stats | undefined, foundAs?: string): HandedIn => ({
  path: file,
  foundAs,
  isPlain: facts?.isFile() ?? false,
  size: facts?.size ?? 0,
  modifiedMs: facts?.mtimeMs ?? 0,
  read: (from, length) => readPart(file, from, length).catch(failedTo('read', 'the file')),
});

/** A folder that is clutter, or cannot be listed, stands as one entry that is no plain file. */
async function* filesUnder(
  root: string,
  folder: string,
  names: string[],
): AsyncGenerator<HandedIn> {
  for (const name of names.sort()) {
    const foundAs = path.join(folder, name);
    const file = path.join(root, foundAs);
    const facts = await lstat(file).catch(() => undefined);
    const isOpened = facts?.isDirectory() && !isSystemClutter(name);
    const inside = isOpened ? await readdir(file).catch(() => undefined) : undefined;
    if (inside) yield* filesUnder(root, foundAs, inside);
    else yield handedIn(file, facts, foundAs);
  }
}

/** Each file once, however often it is named. */
export async function handedInFiles(given: string[]): Promise<HandedIn[]> {
  const files = new Map<string, HandedIn>();
  for (const name of given) {
    const facts = await stat(name).catch(failedTo('read', name));
    if (facts.isDirectory()) {
      const inside = await readdir(name).catch(failedTo('read', name));
      for await (const file of filesUnder(name, '', inside))
        if (!files.has(path.resolve(file.path))) files.set(path.resolve(file.path), file);
    } else if (facts.isFile()) {
      files.set(path.resolve(name), handedIn(name, facts));
    } else {
      throw new FileError('read', name, 'it is not a plain file');
    }
  }
  return [...files.values()];
}
