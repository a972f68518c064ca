/** Reads a program from the disk, with the headers that it includes and the data that it names. */
import { readdir, stat } from 'node:fs/promises';
import path from 'node:path';
import { unique } from '#common/base/collections';
import { includesIn, stringsIn } from '#common/compiling/programs/source-text';
import {
  checkedProgram,
  dataFiles,
  namesData,
  sourceText,
  unitsAmong,
} from '#common/files/program-files';
import {
  dataFileSchema,
  isHeader,
  MOST_DATA_BYTES,
  MOST_PROGRAM_FILES,
  type DataFile,
  type Program,
} from '#common/model/program';
import { failedTo, readBytes } from './files';
import { isSource } from '#common/files/grouping';

const DEEPEST_FOLDER = 3;
const MOST_LISTED = 4096;
/** What tools leave in a project's folder. */
const IGNORED = /^(?:\.|__MACOSX$|node_modules$|CMakeFiles$|build$|x64$|Debug$|Release$)/;

export interface ProgramPaths {
  /** Sources, headers, data files, or folders of them. */
  named: string[];
  includeFolders?: string[];
  defines?: string[];
  args?: string[];
}

const factsOf = (file: string) => stat(file).catch(() => undefined);
const nameIn = (folder: string, file: string): string =>
  path.relative(folder, file).split(path.sep).join('/');

async function filesIn(folder: string, depth = DEEPEST_FOLDER): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
  const files: string[] = [];
  for (const entry of entries
    .filter(({ name }) => !IGNORED.test(name))
    .sort((a, b) => a.name.localeCompare(b.name))) {
    const file = path.join(folder, entry.name);
    if (!entry.isDirectory()) files.push(file);
    else if (depth > 0 && files.length < MOST_LISTED)
      files.push(...(await filesIn(file, depth - 1)));
  }
  return files.slice(0, MOST_LISTED);
}

/** By their whole paths. A header that is not found is the system's, or clang will say so. */
async function withHeaders(
  sources: string[],
  includeFolders: string[],
): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  const wanted = new Set(sources);
  for (const file of wanted) {
    const text = sourceText(await readBytes(file));
    if (texts.set(file, text).size > MOST_PROGRAM_FILES) break;
    for (const { name, isQuoted } of includesIn(text).filter(
      (each) => !path.isAbsolute(each.name),
    )) {
      for (const folder of [...(isQuoted ? [path.dirname(file)] : []), ...includeFolders]) {
        const header = path.resolve(folder, name);
        if ((await factsOf(header))?.isFile() && wanted.add(header)) break;
      }
    }
  }
  return texts;
}

function commonFolder([first = '', ...others]: string[]): string {
  let folder = first;
  const isOutside = (other: string): boolean => nameIn(folder, other).split('/')[0] === '..';
  while (others.some(isOutside)) folder = path.dirname(folder);
  return folder;
}

/** It is looked for where the user is, and then beside the program. What is too large is left out. */
async function dataOf(program: Program, named: string[], folders: string[]): Promise<DataFile[]> {
  const isData = namesData(program);
  const found = new Map(
    named.flatMap((file) =>
      [nameIn('.', file), path.basename(file)].map((name) => [name, file] as const),
    ),
  );
  const words = unique([
    ...(program.args ?? []),
    ...program.files.flatMap(({ text }) => stringsIn(text)),
  ]);
  const subfolders = unique(
    words.filter((word) => /^[^\s/][^\n]*\//.test(word)).map((word) => word.replace(/[^/]*$/, '')),
  );
  for (const folder of folders) {
    for (const inside of ['.', ...subfolders]) {
      for (const file of await filesIn(path.join(folder, inside), 0)) {
        const name = nameIn(folder, file);
        if (isData(name) && !found.has(name)) found.set(name, file);
      }
    }
  }
  const files = [];
  let spareBytes = MOST_DATA_BYTES;
  for (const [name, file] of [...found].slice(0, MOST_LISTED)) {
    const facts = await factsOf(file);
    if (!facts?.isFile() || !dataFileSchema.shape.name.safeParse(name).success) continue;
    if (facts.size > spareBytes && !named.includes(file)) continue;
    spareBytes -= facts.size;
    files.push({ name, bytes: await readBytes(file) });
  }
  return dataFiles(files);
}

/** `paths` has the whole path of each of its files, by their names. */
export async function readProgram({
  named,
  includeFolders = [],
  defines,
  args,
}: ProgramPaths): Promise<{ program: Program; data: DataFile[]; paths: Map<string, string> }> {
  const [sources, namedData, homes] = [[], [], []] as [string[], string[], string[]];
  for (const given of named) {
    const [file, facts] = [path.resolve(given), await stat(given).catch(failedTo('read', given))];
    if (facts.isDirectory()) sources.push(...(await filesIn(file)).filter(isSource));
    else (isSource(file) ? sources : namedData).push(file);
    homes.push(facts.isDirectory() ? file : path.dirname(file));
  }
  const searched = unique(
    [...includeFolders, ...sources.filter(isHeader).map((file) => path.dirname(file))].map(
      (folder) => path.resolve(folder),
    ),
  );
  const texts = await withHeaders(sources, searched);
  const used = searched.filter((folder) =>
    [...texts.keys()].some((file) => file.startsWith(folder + path.sep)),
  );
  const root = commonFolder([...[...texts.keys()].map((file) => path.dirname(file)), ...used]);
  const files = [...texts].map(([file, text]) => ({ name: nameIn(root, file), text }));
  const program = checkedProgram({
    files,
    units: unitsAmong(files),
    ...(used.length > 0 && { includeFolders: used.map((folder) => nameIn(root, folder) || '.') }),
    ...(defines?.length && { defines }),
    ...(args?.length && { args }),
  });
  return {
    program,
    data: await dataOf(program, namedData, unique([path.resolve(), ...homes])),
    paths: new Map([...texts.keys()].map((file) => [nameIn(root, file), file])),
  };
}
