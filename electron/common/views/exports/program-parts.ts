/** An exported program is one file, so what it includes is written out in it. */
import type { SourceFile } from '../../model/source/source-file';
import { InputError } from '../../base/errors';

export const textOf = (files: SourceFile[], path: string): string | undefined =>
  files.find((file) => file.path === path)?.text;

export const part = (heading: string, text: string): string =>
  `${`// ---- ${heading} `.padEnd(100, '-')}\n\n${text}\n`;

/** Each file once, after those that it includes. `standIns` name files that replace others. */
export function writtenOut(
  entries: string[],
  files: SourceFile[],
  standIns: Record<string, string> = {},
): string {
  const parts = new Map<string, string>();
  function add(wanted: string): void {
    const path = standIns[wanted] ?? wanted;
    const text = textOf(files, path);
    if (text === undefined)
      throw new InputError(`The program would need ${path}, which Warpscope does not have.`);
    if (parts.has(path)) return;
    for (const [, included = ''] of text.matchAll(/^#include "(.+)"$/gm)) add(included);
    parts.set(
      path,
      text
        .replace(/^(#pragma once|#include ".+")\n/gm, '')
        .replace(/\n{3,}/g, '\n\n')
        .trim(),
    );
  }
  entries.forEach(add);
  return [...parts].map(([path, text]) => part(path, text)).join('\n');
}
