/** Gathers the folders of assets/problems into the file that `#built-in-problems` stands for. */
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import {
  definitionSchema,
  PROBLEM_FILE,
  type ProblemData,
} from '#common/model/problems/definition';
import { out, root } from './tools';

function problemIn(folder: string): ProblemData {
  const read = (name: string): string => readFileSync(path.join(folder, name), 'utf8');
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((name) => name.replaceAll(path.sep, '/'))
    .filter((name) => PROBLEM_FILE.test(name));
  return {
    ...definitionSchema.parse(JSON.parse(read('problem.json'))),
    files: Object.fromEntries(names.sort().map((name) => [name, read(name)])),
  };
}

export function gatherProblems(): void {
  const folder = path.join(root, 'assets', 'problems');
  const problems = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => problemIn(path.join(folder, name)))
    .sort((a, b) => (a.order ?? 1e9) - (b.order ?? 1e9));
  mkdirSync(out, { recursive: true });
  writeFileSync(path.join(out, 'built-in-problems.json'), JSON.stringify(problems));
}
