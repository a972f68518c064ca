import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { problemKey } from '../model/problems/problem-key';
import { defaultRequest } from '../model/request';
import { groupFiles } from './grouping';
import { asListed, draftKey } from './listed-program';
import { readProblem } from './problems/problem-file';
import { applyEdit } from './settings/settings-edit';

const definition = readFileSync('tests/problems/saxpy/problem.json');
const saxpy = readProblem('problem.json', definition, { 'reference.cu': '// one' });
const requestOf = (problem) => defaultRequest(problem.name, problem);
const keyOf = (changes) => problemKey(requestOf({ ...saxpy, ...changes }));
const NOTHING = { requests: [], drafts: [], earlierKernels: [] };

it('tells problems apart by their code and their arrays, and not by their wording or cases', () => {
  const withFile = (name) => ({ files: { ...saxpy.files, [name]: '// two' } });
  for (const same of [{ title: 'Other' }, { cases: [] }, withFile('statement.md')])
    expect(keyOf(same)).toBe(keyOf({}));
  const others = [
    {},
    { domain: ['2 * n'] },
    ...['reference.cu', 'prelude.cuh', 'starter.cu', 'kernels/a.cu'].map(withFile),
  ];
  expect(new Set(others.map(keyOf)).size).toBe(others.length);
});

it('leaves hidden cases out of every request', () => {
  expect(saxpy.cases).toHaveLength(3);
  expect(requestOf(saxpy).problem.cases).toEqual(saxpy.cases.slice(0, 2));
});

it("stores a teacher's add beside ours, and keeps its draft when it is removed", () => {
  const [ours, theirs] = [defaultRequest('add'), requestOf({ ...saxpy, name: 'add' })];
  const key = problemKey(theirs);
  const both = applyEdit(
    { requests: [ours], drafts: { add: 'ours' } },
    {
      ...NOTHING,
      requests: [{ request: theirs, runsDraft: false }],
      drafts: [{ experiment: key, source: 'theirs' }],
    },
  );
  expect(both.requests).toEqual([ours, theirs]);
  expect(applyEdit(both, { ...NOTHING, problems: [{ key }] })).toEqual({
    requests: [ours],
    problems: {},
    drafts: { add: 'ours', [key]: 'theirs' },
  });
});

it("drops a removed program's drafts, and no other's", () => {
  const stored = {
    programs: { a: { name: 'a' }, ab: { name: 'ab' } },
    drafts: { [draftKey('a', 'x.cu')]: '1', [draftKey('ab', 'x.cu')]: '2' },
  };
  expect(applyEdit(stored, { ...NOTHING, programs: [{ key: 'a' }] })).toEqual({
    programs: { ab: { name: 'ab' } },
    drafts: { [draftKey('ab', 'x.cu')]: '2' },
  });
});

it('groups the files of a program, and leaves snapshots and presets alone', () => {
  expect(groupFiles(['in.txt', 'a.cu', 'old.warpscope', 'a.h'])).toEqual([
    ['old.warpscope'],
    ['a.cu', 'a.h', 'in.txt'],
  ]);
  expect(groupFiles(['a.json', 'b.warpscope'])).toEqual([['a.json'], ['b.warpscope']]);
  expect(groupFiles(['p/reference.cu', 'p/problem.json'])).toEqual([
    ['p/problem.json', 'p/reference.cu'],
  ]);
});

it('builds the chosen one of several programs in a folder, with what was typed for it', () => {
  const texts = { 'a.cu': 'int main() {}', 'b.cu': 'int main() {}', 'shared.cu': '// main()' };
  const folder = {
    files: Object.entries(texts).map(([name, text]) => ({ name, text })),
    units: Object.keys(texts),
  };
  expect(
    asListed(folder, { main: 'b.cu', args: "1 'two words'", defines: '-DN=4 -D FAST' }),
  ).toMatchObject({
    units: ['b.cu', 'shared.cu'],
    args: ['1', 'two words'],
    defines: ['N=4', 'FAST'],
  });
  expect(() => asListed(folder, { args: '"open' })).toThrow(/^Arguments: a quote is not closed/);
  expect(() => asListed(folder, { defines: '4=N' })).toThrow(/should be NAME or NAME=value/);
});
