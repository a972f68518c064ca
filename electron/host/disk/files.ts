/** Reading and writing the user's files, with errors that say what happened in plain words. */
import { readFile, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { InputError, messageOf } from '#common/base/errors';
import { checkSize } from '#common/files/json';
import { replaceFile } from './replace-file';
import { readSource } from '#common/files/kernel-source';

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'part of the path is a file, not a folder',
  EEXIST: 'a file is in the way of a folder',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EBUSY: 'another program is using it',
  ENAMETOOLONG: 'the name is too long',
  EFBIG: 'the file would be larger than is allowed',
};

export const codeOf = (error: unknown): string =>
  (error as NodeJS.ErrnoException | undefined)?.code ?? '';

export class FileError extends InputError {
  readonly code: string;

  constructor(verb: string, file: string, cause: unknown) {
    super(`Could not ${verb} ${file}: ${CAUSES[codeOf(cause)] ?? messageOf(cause)}.`);
    this.code = codeOf(cause);
  }
}

export const failedTo =
  (verb: string, file: string) =>
  (error: unknown): never => {
    throw new FileError(verb, file, error);
  };

export async function readBytes(file: string): Promise<Uint8Array> {
  const facts = await stat(file).catch(failedTo('read', file));
  if (facts.isCharacterDevice()) throw new FileError('read', file, 'it is a device');
  checkSize(file, facts.size);
  return readFile(file).catch(failedTo('read', file));
}

export const readKernelFile = async (file: string): Promise<string> =>
  readSource(file, await readBytes(file));

/** A file is replaced whole or not at all. A pipe or a device, which cannot be replaced, is written to. */
export async function writeWhole(file: string, data: string | Uint8Array): Promise<void> {
  const existing = await stat(file).catch(() => undefined);
  const written =
    existing && !existing.isFile() ? writeFile(file, data) : replaceFile(file, data, existing);
  await written.catch(failedTo('write', file));
}

/** Finds what is wrong with the path itself. Whether the disk takes the file shows only later. */
export async function checkWritable(file: string): Promise<void> {
  const folder = await stat(path.dirname(file)).catch(failedTo('write', file));
  if (!folder.isDirectory()) throw new FileError('write', file, { code: 'ENOTDIR' });
  const existing = await stat(file).catch(() => undefined);
  if (existing?.isDirectory()) throw new FileError('write', file, { code: 'EISDIR' });
}
