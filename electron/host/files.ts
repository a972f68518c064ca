/** Reading and writing the user's files, with errors that say what happened in plain words. */
import { readFile, stat, writeFile } from 'node:fs/promises';
import writeFileAtomic from 'write-file-atomic';
import { InputError, messageOf } from '#common/errors';
import { checkSize, decode } from '#common/files/json';
import { LONGEST_SOURCE } from '#common/kernels/source';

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

export async function readKernelFile(file: string): Promise<string> {
  const bytes = await readBytes(file);
  checkSize(file, bytes.length, LONGEST_SOURCE);
  return decode(bytes).replace(/\r\n?/g, '\n');
}

/** A file is replaced whole or not at all. A pipe or a device, which cannot be replaced, is written to. */
export async function writeWhole(file: string, data: string | Uint8Array): Promise<void> {
  const existing = await stat(file).catch(() => undefined);
  const write = existing && !existing.isFile() ? writeFile : writeFileAtomic;
  await write(file, Buffer.from(data)).catch(failedTo('write', file));
}
