import { isHeader, isUnit } from '../model/program';
import { DEFINITION_FILE } from './problems/problem-file';
import { SNAPSHOT_EXTENSION } from './snapshot';

export const isSource = (name: string): boolean => isUnit(name) || isHeader(name);

/**
 * Which of the files that were opened together belong together. Those of a problem or of a program
 * do, and the first of such a group tells which it is. Any other file stands alone.
 */
export function groupFiles(paths: string[]): string[][] {
  const definition = paths.find((each) => each.split(/[\\/]/).at(-1) === DEFINITION_FILE);
  if (definition) return [[definition, ...paths.filter((each) => each !== definition)]];
  const sources = paths.filter(isSource);
  const rest = paths.filter((each) => !isSource(each));
  const data =
    sources.length > 0 ? rest.filter((each) => !each.endsWith(`.${SNAPSHOT_EXTENSION}`)) : [];
  const alone = rest.filter((each) => !data.includes(each)).map((each) => [each]);
  return sources.length > 0 ? [...alone, [...sources, ...data]] : alone;
}
