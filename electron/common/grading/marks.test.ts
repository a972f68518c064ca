import { expect, it } from 'vitest';
import { builtInProblem } from '../model/problems/catalogue';
import { assignmentOf, jobFor } from './assignment';
import { marksOf, resultOf, scoreOf } from './marks';
import { testSolution } from './test-solution';

const SOLUTION = { kernel: { source: '' }, block: [8, 8] };
const ON_CPU = { device: 'cpu', budgetSeconds: 10, hasGpu: false };
const speed = { variant: 'tuned', share: 0.5 };

const assignmentWith = (...cases) =>
  assignmentOf(
    { experiment: 'matmul', problem: { ...builtInProblem('matmul').data, cases } },
    '77',
  );

function timed(variant, ms) {
  const series = { median: ms, samples: Array(20).fill(ms) };
  const timing = { kernelMs: series, endToEndMs: series };
  return { variant, status: 'ok', ranOn: 'gpu', findings: [], timing };
}

it('gives a job the drawn seed and the block of its solution, unless its case has its own', () => {
  const assignment = assignmentWith({ hidden: true }, { params: { seed: 5, block: '4x4' } });
  const jobs = assignment.cases.map((each) => jobFor(assignment, each, SOLUTION, ON_CPU));
  expect(jobs.map(({ request }) => request.params)).toMatchObject([
    { seed: '77', block: [8, 8] },
    { seed: '5', block: [4, 4] },
  ]);
  expect(jobs[0].request.problem.cases).toBeUndefined();
});

it.each([
  [2, 'passed', []],
  [2.1, 'failed', ['too-slow']],
])('marks %s ms against a rival of 1 ms, at half its speed, as %s', (ms, verdict, codes) => {
  const assignment = assignmentWith({ speed });
  const [testCase] = assignment.cases;
  const job = jobFor(assignment, testCase, SOLUTION, { ...ON_CPU, hasGpu: true });
  expect([job.request.variants, job.options.untimed]).toEqual([['custom', 'tuned'], false]);
  const [mark] = marksOf(assignment, [
    resultOf(testCase, [timed('custom', ms), timed('tuned', 1)]),
  ]);
  expect([mark.verdict, mark.reasons.map(({ code }) => code)]).toEqual([verdict, codes]);
});

it('adds fractions of a point as a person would', () => {
  const passed = { status: 'ok', findings: [] };
  expect(scoreOf(marksOf(assignmentWith({ points: 0.1 }, { points: 0.2 }), [passed, passed]))).toBe(
    0.3,
  );
});

it('tries a case again if the engine died, and holds a second death against nobody', async () => {
  const crash = { code: 'engine-crashed', severity: 'error', message: '' };
  const endings = [[crash], [], [crash], [crash]].map((findings) => ({
    snapshot: { runs: [{ variant: 'custom', status: findings[0] ? 'failed' : 'ok', findings }] },
  }));
  const grader = { run: async () => endings.shift() };
  const assignment = assignmentWith({}, {});
  const { signal } = new AbortController();
  const results = await testSolution({ grader, assignment, conditions: ON_CPU, signal }, SOLUTION);
  expect(marksOf(assignment, results).map(({ verdict }) => verdict)).toEqual([
    'passed',
    'undecided',
  ]);
});

it('ends with a lost server, but not with a solution that the engine cannot even plan', async () => {
  const answer = (status) => ({
    snapshot: { runs: [{ variant: 'custom', status, findings: [] }] },
  });
  const assignment = assignmentWith({});
  const { signal } = new AbortController();
  const testWith = (run) =>
    testSolution(
      { grader: { run }, assignment, conditions: ON_CPU, signal },
      { kernel: { source: 'x' } },
    );
  await expect(
    testWith(async () => ({ ...answer('cancelled'), warning: 'Lost.' })),
  ).rejects.toThrow('Lost.');
  const results = await testWith(async ({ request }) => {
    if (request.kernel.source) throw new Error('The engine crashed.');
    return answer('failed');
  });
  expect(marksOf(assignment, results)).toMatchObject([{ verdict: 'undecided', score: 0 }]);
});
