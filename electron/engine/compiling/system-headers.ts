/** Asks clang which of the system's files make up the standard libraries of C and C++. */
import { execFile } from 'node:child_process';
import { realpathSync } from 'node:fs';
import path from 'node:path';
import { unique } from '#common/base/collections';
import { readingWithHost, type SystemHeaders } from '#common/compiling/clang-input';
import { STANDARD_HEADERS } from '#common/compiling/host-code';

const PROBE_MS = 60_000;
const SHOW_COMMAND =
  '-### -x cuda -nocudainc -nocudalib --cuda-path=/nonexistent --cuda-gpu-arch=sm_80 --cuda-device-only -fsyntax-only -';
/** Each has a value. The folders of CPATH come under another flag, and so stay out. */
const ABOUT_THE_HOST = /^-(?:aux-triple|aux-target-cpu|isysroot|internal-(?:externc-)?isystem)$/;

/** It is empty if clang fails. */
const logOf = (clang: string, flags: string[], input = ''): Promise<string> =>
  new Promise((resolve) => {
    const options = { timeout: PROBE_MS, maxBuffer: 2 ** 24 };
    const { stdin } = execFile(clang, flags, options, (error, _, log) => resolve(error ? '' : log));
    stdin?.on('error', () => undefined).end(input);
  });

async function findSystemHeaders(clang: string): Promise<SystemHeaders | undefined> {
  const command = await logOf(clang, SHOW_COMMAND.split(' '));
  const words = [...command.matchAll(/"((?:\\.|[^"\\])*)"/g)].map(([, word = '']) =>
    word.replace(/\\(.)/g, '$1'),
  );
  const flags = words.flatMap((word, at) =>
    ABOUT_THE_HOST.test(word) ? words.slice(at, at + 2) : [],
  );
  const including = STANDARD_HEADERS.map(
    (name) => `#if __has_include(<${name}>)\n#include <${name}>\n#endif\n`,
  );
  const listing = await logOf(
    clang,
    [...readingWithHost(flags), '-Eonly', '-H', '-sys-header-deps', '-w', '-'],
    `#include <cstdlib>\n${including.join('')}`,
  );
  const opened = unique([...listing.matchAll(/^\.+ (.+)$/gm)].map(([, file = '']) => file));
  const files = opened.map((file) => [path.resolve(file), realpathSync.native(file)] as const);
  return files.length > 0 ? { flags, files: Object.fromEntries(files) } : undefined;
}

let search: Promise<SystemHeaders | undefined> | undefined;

/** One engine knows one clang. Our headers for the host do not suit Microsoft's library. */
export const systemHeadersOf = async (clang: string): Promise<SystemHeaders | undefined> =>
  process.platform === 'win32' ? undefined : (search ??= findSystemHeaders(clang));
