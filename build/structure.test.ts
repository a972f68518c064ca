/** The rules of docs/architecture.md that ESLint cannot hold. */
import { readdirSync, readFileSync } from 'node:fs';
import ts from 'typescript';
import { expect, it } from 'vitest';

const PROBLEMS = readdirSync('assets/problems');
/** These are also everyday words of code, so they count only as a whole string. */
const EVERYDAY_WORDS = ['add', 'fill', 'reduce', 'scan', 'transfer'];

const filesIn = (folder, pattern) =>
  readdirSync(folder, { recursive: true })
    .map((name) => `${folder}/${name.replaceAll('\\', '/')}`)
    .filter((file) => pattern.test(file) && !/\.test\.ts$|^native\/tests\//.test(file));

/** In any identifier, or as a whole string. Sentences and comments may speak of a problem. */
function problemsNamedIn(file, text) {
  const words = new Set();
  (function visit(node) {
    if (ts.isStringLiteralLike(node) && !ts.isLiteralTypeNode(node.parent)) words.add(node.text);
    if (ts.isIdentifier(node) && !/^(PI|Pi)$/.test(node.text)) {
      for (const word of node.text.split(/_|(?<=[a-z])(?=[A-Z])/))
        if (!EVERYDAY_WORDS.includes(word.toLowerCase())) words.add(word.toLowerCase());
    }
    ts.forEachChild(node, visit);
  })(ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true));
  return PROBLEMS.filter((name) => words.has(name));
}

it("finds a problem's name in a condition or a function, and not in a sentence", () => {
  const text = `if (name === 'fill') drawMatmul(list.reduce(add), 'Try pi first.');`;
  expect(problemsNamedIn('sample.ts', text)).toEqual(['fill', 'matmul']);
});

it('no TypeScript knows a problem by its name', () => {
  const found = ['electron', 'renderer', 'build']
    .flatMap((folder) => filesIn(folder, /\.tsx?$/))
    .flatMap((file) =>
      problemsNamedIn(file, readFileSync(file, 'utf8')).map((name) => `${file}: ${name}`),
    );
  expect(found).toEqual([]);
});

const nativeFiles = filesIn('native', /\.(cpp|h|cu|cuh|inc)$/).map((file) => ({
  file,
  folder: /^native\/(tuned\/\w+|\w+)/.exec(file)[1],
  text: readFileSync(file, 'utf8'),
}));

it("no C++ outside a problem's folder knows it by its name", () => {
  const found = nativeFiles.flatMap(({ file, folder, text }) =>
    PROBLEMS.filter((name) => folder !== `tuned/${name}`)
      .filter(
        (name) =>
          new RegExp(`ws::${name}\\b`).test(text) ||
          (!EVERYDAY_WORDS.includes(name) && text.includes(`"${name}"`)),
      )
      .map((name) => `${file}: ${name}`),
  );
  expect(found).toEqual([]);
});

it('each native folder includes only itself and those below it', () => {
  const ranks = { core: 0, checking: 1, runs: 2, cpu: 3, gpu: 3, emulator: 3, tuned: 4, addon: 4 };
  const rankOf = (folder) => ranks[folder.split('/')[0]];
  const found = nativeFiles.flatMap(({ file, folder, text }) =>
    [...text.matchAll(/^#include "(tuned\/\w+|\w+)\//gm)]
      .filter(([, included]) => included !== folder && rankOf(included) >= rankOf(folder))
      .map(([, included]) => `${file}: ${included}`),
  );
  expect(found).toEqual([]);
});
