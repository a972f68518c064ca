/** The compiler opens no file, so a header that a student handed in is put in place of its #include. */
import { InputError } from '../base/errors';
import { plural } from '../base/format';
import { LONGEST_SOURCE } from '../model/source/own-kernel';
import { tokensOf } from '../model/source/tokens';
import { partsOf, type HandedIn } from './handed-in';
import { sourceIn } from './solution-file';
import { enrolledOwnerOf, givenNameOf, keyOfStudent, type Student } from './students';

export const isHeader = ({ path }: HandedIn): boolean => /\.(h|hh|hpp|cuh)$/i.test(path);

const folderOf = (path: string): string[] => partsOf(path).slice(0, -1);

/** Where no course system says, a header is theirs who alone has solutions in the folder around it. */
export function headerOwners(
  solutions: { file: HandedIn; student: Student }[],
): (header: HandedIn) => string | undefined {
  const inFolder = new Map<string, Set<string>>();
  for (const { file, student } of solutions) {
    const folder = folderOf(file.path);
    for (let depth = 0; depth <= folder.length; depth++) {
      const name = folder.slice(0, depth).join('/');
      inFolder.set(name, (inFolder.get(name) ?? new Set<string>()).add(keyOfStudent(student)));
    }
  }
  return ({ path }) => {
    const enrolled = enrolledOwnerOf(path);
    if (enrolled) return keyOfStudent(enrolled);
    const folder = folderOf(path);
    while (folder.length > 0 && !inFolder.has(folder.join('/'))) folder.pop();
    const [only, another] = inFolder.get(folder.join('/')) ?? [];
    return another === undefined ? only : undefined;
  };
}

/** Each `#include "name"`, with the offsets between which it stands. */
function quotedIncludesIn(source: string): { name: string; from: number; to: number }[] {
  const tokens = tokensOf(source);
  return tokens.flatMap(({ text, at }, index) => {
    const [word, name] = [tokens[index + 1], tokens[index + 2]];
    if (text !== '#' || word?.text !== 'include' || !name?.text.startsWith('"')) return [];
    return { name: name.text.slice(1, -1), from: at, to: name.at + name.text.length };
  });
}

/** A course system flattens folders, so only the last part of the name counts. The nearest wins. */
function headerNamed(name: string, from: HandedIn, headers: HandedIn[]): HandedIn | undefined {
  const wanted = partsOf(name).at(-1)?.toLowerCase();
  const named = headers.filter(({ path }) => givenNameOf(path).toLowerCase() === wanted);
  const isBeside = ({ path }: HandedIn) => folderOf(path).join() === folderOf(from.path).join();
  return named.find(isBeside) ?? named[0];
}

/** Each header goes in once, as if it had `#pragma once`. `used` are those that did. */
export async function withOwnHeaders(
  file: HandedIn,
  source: string,
  headers: HandedIn[],
): Promise<{ source: string; used: HandedIn[] }> {
  const seen = new Set([file]);
  let length = source.length;
  async function expanded(from: HandedIn, text: string): Promise<string> {
    let [result, end] = ['', 0];
    for (const include of quotedIncludesIn(text)) {
      const header = headerNamed(include.name, from, headers);
      if (!header) continue;
      result += text.slice(end, include.from);
      end = include.to;
      if (seen.has(header)) continue;
      seen.add(header);
      const own = await sourceIn(header);
      const framed = `// Start of ${include.name}\n${own.trimEnd()}\n// End of ${include.name}`;
      if ((length += framed.length) > LONGEST_SOURCE)
        throw new InputError(
          `With its headers, the file has more than ${plural(LONGEST_SOURCE, 'character')}.`,
        );
      result += await expanded(header, framed);
    }
    return result + text.slice(end);
  }
  return { source: await expanded(file, source), used: [...seen].slice(1) };
}
