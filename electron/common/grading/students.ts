/** Whose a file is, and which of their versions, from its path alone. */
import { groupBy } from '../base/collections';
import { partsOf } from './handed-in';

export interface Student {
  name: string;
  /** What Moodle or Canvas calls them. Two students may have one name. */
  id?: string;
}

export const MOST_VERSIONS = 10;

export const keyOfStudent = ({ name, id }: Student): string => id ?? `/${name}`;

const MOODLE = /^(?<name>.+?)_(?<id>\d+)_assignsubmission_/;
const CANVAS = /^(?<name>[^\d]+?)_(?:late_)?(?<id>\d+)_(?<upload>\d{3,})_./i;
/** `gh classroom clone student-repos` makes matmul-submissions/matmul-alice. */
const CLASSROOM = /^(?<assignment>.+)-submissions$/;

const withoutZip = (part: string): string => part.replace(/\.zip$/i, '');
const stemOf = (name: string): string => name.replace(/(?<=.)(\.cu)?\.\w+$/i, '');

/** The outermost name counts, since a student chooses those further in. */
export function enrolledOwnerOf(path: string): Student | undefined {
  const parts = partsOf(path.normalize());
  for (const [index, part] of parts.entries()) {
    const { name, id } = (MOODLE.exec(part) ?? CANVAS.exec(part))?.groups ?? {};
    if (name) return { name, id };
    const assignment = CLASSROOM.exec(withoutZip(parts[index - 1] ?? ''))?.groups?.assignment;
    const isRepository = index < parts.length - 1 && !CLASSROOM.test(part);
    if (assignment && isRepository && part.startsWith(`${assignment}-`))
      return { name: withoutZip(part).slice(assignment.length + 1) };
  }
  return undefined;
}

/** A file's name as its student gave it, without what a course system put before it. */
export const givenNameOf = (path: string): string =>
  (partsOf(path).at(-1) ?? '').replace(/^.+?_\d+_assignsubmission_file_|^\D+?_\d+_\d{3,}_/, '');

const VERSION = /(?:(?:^|[\s_.-])(?:v|version|attempt|try)[\s_-]?(\d+)|\s?\((\d+)\))$/i;
const IMPERSONAL =
  'attempt code copy cuda draft driver final fixed kernel kernels main my new old solution source src starter submission test try v version';

/** Of one student's files, the one with the largest of these, taken in order, is the latest. */
export function versionOf(path: string): { upload: number; finality: number; number: number } {
  const parts = partsOf(path);
  const upload = parts.map((part) => CANVAS.exec(part)?.groups?.upload).find(Boolean);
  const stems = [stemOf(parts.at(-1) ?? ''), parts.at(-2) ?? ''];
  const has = (word: RegExp) => Number(stems.some((stem) => word.test(stem)));
  const numbered = stems.map((stem) => VERSION.exec(stem)?.slice(1).find(Boolean)).find(Boolean);
  return {
    upload: Number(upload ?? 0),
    finality: has(/(?<![a-z])(final|fixed|corrected)$/i) - has(/(?<![a-z])(old|draft)$/i),
    number: Number(numbered ?? 0),
  };
}

/**
 * Where no course system has named them, a student is a folder, or a file among others that are
 * named for people. In doubt two files are two students, for then each mark still counts.
 * `taskNames` are the problem's name and its kernel's.
 */
export function ownersOf(paths: string[], taskNames: string[]): Student[] {
  const wordsIn = (text: string): string[] => text.toLowerCase().match(/\p{L}+|\d{3,}/gu) ?? [];
  const impersonal = new Set(wordsIn([IMPERSONAL, ...taskNames].join(' ')));
  const isImpersonal = (name: string): boolean =>
    wordsIn(name).length > 0 && wordsIn(name).every((word) => impersonal.has(word));

  const files = paths.map((path) => {
    const parts = partsOf(path.normalize());
    const folders = parts.slice(0, -1).map(withoutZip);
    return { enrolled: enrolledOwnerOf(path), folders, stem: stemOf(parts.at(-1) ?? '') };
  });
  const others = files.filter(({ enrolled }) => !enrolled);
  const isShared = (part: string, at: number) =>
    others.every(({ folders }) => folders[at] === part);
  const firstFolders = others[0]?.folders ?? [];
  const rootDepth = [...firstFolders.map(isShared), false].indexOf(false);

  const folderOf = ({ folders }: (typeof files)[number]): string => {
    const own = folders.slice(rootDepth).filter((part, at, all) => part !== all[at - 1]);
    while (own.length > 1 && isImpersonal(own.at(-1) ?? '')) own.pop();
    return own.join('/');
  };
  const byFolder = groupBy(others, folderOf);
  return files.map((file) => {
    if (file.enrolled) return file.enrolled;
    const folder = folderOf(file);
    const together = byFolder.get(folder) ?? [];
    const isOnePersons =
      together.length === 1 ||
      (together.length <= MOST_VERSIONS && together.some(({ stem }) => isImpersonal(stem)));
    const person = file.stem.replace(VERSION, '') || file.stem;
    if (folder) return { name: isOnePersons ? folder : `${folder}/${person}` };
    return {
      name: (isImpersonal(person) && isOnePersons && firstFolders[rootDepth - 1]) || person,
    };
  });
}
