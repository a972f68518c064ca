import { readFileSync } from 'node:fs';
import Ajv from 'ajv';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { InputError } from '../../base/errors';
import { builtInProblems, problemOf } from '../../model/problems/catalogue';
import { readRequest } from '../../model/request';
import { readProblem } from './problem-file';

const TEXT = readFileSync('tests/problems/saxpy/problem.json', 'utf8');
const FILES = { 'reference.cu': '' };
const read = (text, files = FILES) =>
  readProblem('problem.json', new TextEncoder().encode(text), files);
const requestOn = (text, more) => readRequest({ problem: read(text), ...more });
const lineOf = (text, part) => text.slice(0, text.indexOf(part)).split('\n').length;

it('gives a problem its controls, with what its inputs and its launch need', () => {
  const request = requestOn(TEXT, { params: { size: 10 } });
  expect(request.params).toEqual({
    n: 10,
    alpha: 2,
    seed: '1',
    range: [0, 1],
    block: [256, 1],
    grid: 'auto',
    memory: 'explicit',
  });
  expect(problemOf(request).work(request.params)).toMatchObject({ bytes: 120, operations: 20 });
});

describe('a mistake in problem.json', () => {
  it.each([
    ['"role": "inout"', '"role": "both"', /arguments\[1\]\.role.*"in"\|"out"\|"inout"\|"sum"/],
    [
      '"y", "type": "float32"',
      '"y", "type": "float"',
      /arguments\[1\]\.type.*not a type. Choose int32/,
    ],
    ['"domain": ["n"]', '"domain": ["m"]', /domain\[0\].*"m" is not a parameter. Use n, alpha/],
    [
      '"domain": ["n"]',
      '"domain": "n"',
      /domain.*one or two sides, such as \["n"\] or \["rows", "cols"\]/,
    ],
    ['"domain": ["n"]', '"domain": ["n - 1000"]', /domain.*With n = 1000, "n - 1000" is 0/],
    ['"12 * n"', '"12 * n)"', /work\.bytes.*cannot be read/],
    ['"12 * n"', '"require(n)"', /work\.bytes.*may call only min/],
    ['"tolerance"', '"tolerence"', /tolerence.*no such key/],
    ['    "alpha",', '    "beta",', /arguments\[2\].*"beta" is no parameter that holds a number/],
    ['{ "n": 1 }', '{ "n": 0 }', /cases\[1\]\.params\.n.*not between 1 and/],
    ['{ "n": 1 }', '{ "m": 1 }', /cases\[1\]\.params\.m.*not a parameter of saxpy/],
    ['"default": 1000', '"default": 1.5', /params\.n\.default/],
    ['"name": "y"', '"name": "x" ', /arguments\[1\].*Two arguments are called x/],
    ['"name": "saxpy"', '"name": "../x"', /name.*small letters/],
    [
      '"uncoalesced-access"',
      '"uncoalesced"',
      /cases\[2\]\.forbid\[0\].*Choose uncoalesced-access, bank-conflicts/,
    ],
    ['"version": 1', '"version": 2', /from a newer Warpscope/],
  ])('%s → %s is reported on its line', (from, to, message) => {
    const text = TEXT.replace(from, to);
    expect(() => read(text)).toThrow(message);
    expect(() => read(text)).toThrow(`problem.json, line ${lineOf(text, to)},`);
  });

  it('is always a plain error, whichever value is changed to whatever', () => {
    const paths = (value) =>
      typeof value === 'object'
        ? Object.entries(value).flatMap(([key, part]) => [
            [key],
            ...paths(part).map((rest) => [key, ...rest]),
          ])
        : [];
    const values = [
      null,
      -1,
      0,
      1e300,
      '',
      'n',
      '__proto__',
      'constructor',
      'seed',
      [],
      {},
      [[]],
      true,
    ];
    fc.assert(
      fc.property(
        fc.constantFrom(...paths(JSON.parse(TEXT))),
        fc.constantFrom(...values),
        (path, value) => {
          const json = JSON.parse(TEXT);
          path.slice(0, -1).reduce((part, key) => part[key], json)[path.at(-1)] = value;
          try {
            requestOn(JSON.stringify(json));
          } catch (error) {
            expect(error).toBeInstanceOf(InputError);
          }
        },
      ),
      { numRuns: 600 },
    );
  });

  it('may be a missing reference', () =>
    expect(() => read(TEXT, {})).toThrow(/has no reference.cu/));
});

it('refuses a point of a sweep at which an array has no cells', () => {
  const text = TEXT.replace(
    '"shape": ["n"], "role": "in"',
    '"shape": ["n / 2"], "role": "in"',
  ).replace('"n": 1 ', '"n": 2 ');
  expect(() => requestOn(text, { sweep: [{ name: 'n', values: [4, 1] }] })).toThrow(
    /With n = 1, "n \/ 2" is 0/,
  );
});

it('takes a parameter in capitals, which is no constant of the kernel', () => {
  const { params } = requestOn(TEXT.replace(/\bn\b/g, 'N'), { params: { N: 5 } });
  expect(params).toMatchObject({ n: 5 });
});

it('runs the kernels of a folder that problem.json does not list', () => {
  expect(read(TEXT, { ...FILES, 'kernels/fast.cu': '' }).kernels).toEqual([{ name: 'fast' }]);
});

it("publishes a schema that takes Warpscope's own problems and the manual's, and not a typo", () => {
  const fits = new Ajv({ strict: false }).compile(
    JSON.parse(readFileSync('docs/schemas/problem.schema.json', 'utf8')),
  );
  const [, manual] = /```json\n(.*?)```/s.exec(readFileSync('docs/problems.md', 'utf8'));
  const own = builtInProblems.map(({ name }) =>
    readFileSync(`assets/problems/${name}/problem.json`, 'utf8'),
  );
  for (const text of [TEXT, manual, ...own]) expect(fits(JSON.parse(text))).toBe(true);
  expect(read(manual).name).toBe('matvec');
  expect(fits(JSON.parse(TEXT.replace('"role"', '"rol"')))).toBe(false);
});
