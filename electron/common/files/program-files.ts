/** From the files that a user names or drops to a program and its data. */
import { sum, unique } from '../base/collections';
import { InputError } from '../base/errors';
import { bytes as size, count } from '../base/format';
import { readBySchema } from '../base/schema';
import { decode } from '../base/text';
import { includesIn, stringsIn } from '../compiling/programs/source-text';
import {
  isHeader,
  isUnit,
  LONGEST_PROGRAM,
  MOST_DATA_BYTES,
  MOST_PROGRAM_FILES,
  programSchema,
  type DataFile,
  type Program,
} from '../model/program';
import { toBase64 } from '../model/tile';

export interface GivenFile {
  /** With forward slashes, from the folder that holds them all. */
  name: string;
  bytes: Uint8Array;
}

/** A comment in an old code page loses its accents, and the program is none the worse. */
export const sourceText = (bytes: Uint8Array): string =>
  decode(bytes).replace(/\r\n?/g, '\n').replaceAll('\0', '\uFFFD');

export function checkedProgram(program: Program): Program {
  const { files, units } = program;
  if (units.length === 0) throw new InputError('There is no .cu or .cpp file to check.');
  if (files.length > MOST_PROGRAM_FILES)
    throw new InputError(
      `A program may have ${count(MOST_PROGRAM_FILES)} files, and this has ${count(files.length)}.`,
    );
  if (sum(files.map(({ text }) => text.length)) > LONGEST_PROGRAM)
    throw new InputError(
      `A program's source may take ${size(LONGEST_PROGRAM, 'round')}, and this takes more.`,
    );
  return readBySchema(programSchema, program);
}

export function dataFiles(files: GivenFile[]): DataFile[] {
  if (sum(files.map(({ bytes }) => bytes.length)) > MOST_DATA_BYTES)
    throw new InputError(
      `A program's data files may take ${size(MOST_DATA_BYTES, 'round')}, and these take more.`,
    );
  return files.map(({ name, bytes }) => ({ name, base64: toBase64(bytes) }));
}

/**
 * Whether a program may open a file or folder of this name: an argument or a string names it, as it
 * is, as "frame%d.ppm", or by its start.
 */
export function namesData({ files, args = [] }: Program): (name: string) => boolean {
  const words = unique([
    ...args.flatMap((arg) => [arg, arg.replace(/^-[^=]*=/, '')]),
    ...files.flatMap(({ text }) => stringsIn(text)),
  ]);
  const starts = words.map((word) => word.replace(/^\.\//, '').split('%')[0] ?? '');
  return (name) =>
    starts.some(
      (start) =>
        start === name ||
        (start.length >= 3 && name.startsWith(start)) ||
        name.endsWith(`/${start}`),
    );
}

/** For files that were dropped together: each source is compiled, and each header can be included. */
export function programFromFiles(given: GivenFile[]): { program: Program; data: DataFile[] } {
  const isSource = ({ name }: GivenFile): boolean => isUnit(name) || isHeader(name);
  const files = given
    .filter(isSource)
    .map(({ name, bytes }) => ({ name, text: sourceText(bytes) }));
  const names = files.map(({ name }) => name);
  const folders = unique(
    names.filter(isHeader).map((name) => name.replace(/\/?[^/]*$/, '') || '.'),
  );
  const program = checkedProgram({
    files,
    units: unitsAmong(files),
    ...(folders.length > 0 && { includeFolders: folders }),
  });
  const isData = namesData(program);
  return { program, data: dataFiles(given.filter((file) => !isSource(file) && isData(file.name))) };
}

/** One that another includes is not compiled by itself. The one with `main` comes first. */
export function unitsAmong(files: Program['files']): string[] {
  const included = files.flatMap(({ text }) =>
    includesIn(text).map(({ name }) => name.replace(/.*\//, '')),
  );
  const hasMain = ({ text }: Program['files'][number]): number => Number(/\bmain\s*\(/.test(text));
  return files
    .filter(({ name }) => isUnit(name) && !included.includes(name.replace(/.*\//, '')))
    .sort((a, b) => hasMain(b) - hasMain(a))
    .map(({ name }) => name);
}
