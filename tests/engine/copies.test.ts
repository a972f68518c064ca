/** The `memory` parameter, and the checked pass with copies. The GPU here is a pretended one. */
import { pathToFileURL } from 'node:url';
import { expect, it } from 'vitest';
import { builtInProblems, problemOf } from '#common/model/problems/catalogue';
import { readRequest } from '#common/model/request';
import { overSizes } from '#common/planning/ready-sweeps';
import { codes, testLab } from '../support/lab';
import { array, problemWith } from '../support/own-problems';

it('is offered by every problem that has arrays to copy, and is explicit unless chosen', () => {
  const without = builtInProblems.filter(
    ({ params }) => !params.memory?.choices.includes('pinned'),
  );
  expect(without.map(({ name }) => name)).toEqual(['transfer', 'pi']);
  expect(readRequest({ experiment: 'matmul' }).params.memory).toBe('explicit');
});

it("is offered by a teacher's problem, unless that uses the name for something else", () => {
  const paramsWith = (more) => {
    const problem = problemWith([array('out', 'int32', 'out')], '');
    Object.assign(problem.params, more);
    return problemOf({ experiment: 'work', problem }).params;
  };
  expect(paramsWith({}).memory.choices).toEqual(['explicit', 'pinned']);
  expect(paramsWith({ memory: { type: 'int32', default: 7 } }).memory.default).toBe(7);
  expect(paramsWith({ Memory: { type: 'int32', default: 7 } }).memory).toBeUndefined();
  const mixed = { memory: { type: 'choice', choices: ['plain', 'managed'] } };
  expect(() => paramsWith(mixed)).toThrow(/where the arrays lie/);
});

it('joins a sweep of sizes only where there is a GPU, and the user has not chosen', () => {
  const axesOf = (params, hasGpu) =>
    overSizes(readRequest({ experiment: 'add', params }), hasGpu).sweep.map(({ name }) => name);
  expect(axesOf({}, true)).toEqual(['size', 'memory']);
  expect(axesOf({}, false)).toEqual(['size']);
  expect(axesOf({ memory: 'managed' }, true)).toEqual(['size']);
});

it.for([
  ['whole', ['ok', [], true]],
  ['half', ['wrong', ['data-race'], false]],
])(
  'judges a kernel by what reaches the host: the %s of its output',
  async ([share, wanted], test) => {
    const lab = testLab('gpu', {
      NODE_OPTIONS: `--import ${pathToFileURL('tests/support/pretend-gpu.mjs')}`,
      PRETEND_COPIES: share,
    });
    test.onTestFinished(() => lab.stop());
    const request = { experiment: 'add', params: { size: 64 }, variants: ['tuned'] };
    const [run] = (await lab.snapshot(request, { budgetSeconds: 0.01 })).runs;
    const errors = codes(run).filter((code) => code === 'data-race');
    expect([run.status, errors, run.timing !== undefined]).toEqual(wanted);
    expect(run.copies).toBe('overlapped');
  },
);
