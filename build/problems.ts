/** Gathers the folders of assets/problems into the file that `#built-in-problems` stands for. */
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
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

/** An npm package has only the copy that came with its bundles. */
export const PROBLEMS_FOLDER = path.join(
  existsSync(path.join(root, 'assets')) ? root : path.join(out, 'app'),
  'assets',
  'problems',
);

export function readProblems(): ProblemData[] {
  return readdirSync(PROBLEMS_FOLDER, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => problemIn(path.join(PROBLEMS_FOLDER, name)))
    .sort((a, b) => (a.order ?? 1e9) - (b.order ?? 1e9));
}

export function gatherProblems(): void {
  mkdirSync(out, { recursive: true });
  writeFileSync(path.join(out, 'built-in-problems.json'), JSON.stringify(readProblems()));
}
