import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { buildsOf, type KernelBuild } from '#common/compiling/built-in-kernels';
import { preludeOf } from '#common/compiling/signature';
import { problemFrom } from '#common/model/problems/from-definition';
import type { Problem } from '#common/model/problems/problem';
import type { SourceFile } from '#common/model/source/source-file';
import { readProblems } from '../problems';
import { root } from '../tools';

export interface TextbookBuild extends KernelBuild {
  problem: Problem;
  prelude: string;
  /** Of all the text that is the project's own. It is the same whichever compilers are installed. */
  digest: string;
}

export const NATIVE = path.join(root, 'native');

export const digestOf = (...texts: string[]): string =>
  createHash('sha256').update(JSON.stringify(texts)).digest('hex').slice(0, 16);

/** The files of native/ that `text` includes, and those that they do. */
export const includedBy = (text: string): SourceFile[] =>
  [...text.matchAll(/^#include "(.+)"/gm)].flatMap(([, name = '']) => {
    const file = { path: name, text: readFileSync(path.join(NATIVE, name), 'utf8') };
    return [file, ...includedBy(file.text)];
  });

/** Every textbook kernel, in each way that it can be set. */
export const textbookBuilds = (): TextbookBuild[] =>
  readProblems()
    .map(problemFrom)
    .flatMap((problem) =>
      buildsOf(problem).map((build) => {
        const prelude = preludeOf(problem, build.params);
        const included = includedBy(prelude).map(({ text }) => text);
        return { ...build, problem, prelude, digest: digestOf(build.source, prelude, ...included) };
      }),
    );
