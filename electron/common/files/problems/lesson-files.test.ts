import { expect, it } from 'vitest';
import { range } from '../../base/collections';
import { problemKey } from '../../model/problems/problem-key';
import { defaultRequest } from '../../model/request';
import { newProblemFiles } from './new-problem';
import { readProblem } from './problem-file';
import { packedProblemFrom, packProblem } from './problem-pack';
import { readFileSync } from 'node:fs';
import { readSettings } from '../settings/settings';

const LESSON = 'lessons/from-the-end';

function read(changes = {}) {
  const { 'problem.json': definition, ...files } = { ...newProblemFiles('lab'), ...changes };
  const present = Object.entries(files).filter(([, text]) => text !== undefined);
  return readProblem(
    'lab/problem.json',
    new TextEncoder().encode(definition),
    Object.fromEntries(present),
  );
}

const withDefinition = (from, to) => ({
  [`${LESSON}/lesson.json`]: newProblemFiles('lab')[`${LESSON}/lesson.json`].replace(from, to),
});

it.each([
  [
    withDefinition('"hints"', '"hint"'),
    /^lab\/lessons\/from-the-end\/lesson.json, line 6.*misspelt/,
  ],
  [withDefinition('"n": 12', '"m": 12'), /line 7.*"m" is not a parameter/],
  [withDefinition('"cases"', '"forbid": ["bank-conflict"], "cases"'), /line 7.*bank-conflicts/],
  [withDefinition('"cases"', '"forbid": ["repeated-loads"], "cases"'), /no mark can depend on it/],
  [
    Object.fromEntries(range(64).map((each) => [`lessons/more-${each}/start.cu`, ''])),
    /has 65 lessons, and a problem may have 64/,
  ],
  [withDefinition('"cases"', '"prints": ["ok"], "cases"'), /whole program.*has no cases/],
  [{ [`${LESSON}/start.cu`]: undefined }, /^lab\/lessons\/from-the-end has no start.cu/],
  [{ 'lessons/week 1/start.cu': '' }, /week 1 needs another name/],
])('names the file, the line and the cause of a mistake in a lesson', (changes, message) => {
  expect(() => read(changes)).toThrow(message);
});

it('keeps lessons out of requests, and so out of snapshots and presets', () => {
  const problem = read();
  expect(problem.lessons).toHaveLength(1);
  expect(JSON.stringify(defaultRequest('lab', problem))).not.toContain('Count from the end');
});

it('leaves a problem the same one when its lessons change', async () => {
  const keyOf = (problem) => problemKey({ experiment: 'lab', problem });
  expect(keyOf(read({ [`${LESSON}/start.cu`]: '// Another' }))).toBe(keyOf(read()));
  const packed = (changes) => packProblem(read(changes), { answerAt: async () => '' });
  expect(keyOf(await packed(withDefinition('"n": 12', '"n": 13')))).toBe(keyOf(await packed()));
});

it('packs lessons, and their solutions only on request', async () => {
  const packed = async (choices) =>
    packedProblemFrom(JSON.parse(JSON.stringify(await packProblem(read(), choices)))).lessons;
  const [lesson] = read().lessons;
  expect(await packed({})).toEqual([{ ...lesson, solution: undefined }]);
  expect(await packed({ withKernels: true })).toEqual([lesson]);
  expect(await packed({ withLessonSolutions: true })).toEqual([lesson]);
});

it("stores the outputs of a lesson's cases where the reference stays behind", async () => {
  const { expected } = await packProblem(read(), { answerAt: async () => '' });
  expect(expected.map(({ params }) => params.n)).toContain(12);
});

it('opens a pack with a lesson, and progress, as version 1 wrote them', () => {
  const stored = (name) => readFileSync(`tests/fixtures/lessons-v1/${name}`);
  const { lessons } = packedProblemFrom(JSON.parse(stored('reverse.warpscope').toString()));
  expect(lessons).toMatchObject([{ name: 'from-the-end', startFailsWith: 'out-of-bounds' }]);
  expect(readSettings('settings.json', stored('settings.json'))).toEqual({
    settings: JSON.parse(stored('settings.json').toString()),
  });
});
