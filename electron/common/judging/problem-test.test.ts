import { expect, it } from 'vitest';
import { builtInProblem } from '../model/problems/catalogue';
import { problemChecks } from './problem-test';

it('notes a case whose forbid no kernel of the folder gets past', () => {
  const forbid = ['uncoalesced-access', 'bank-conflicts'];
  const problem = { ...builtInProblem('matmul').data, cases: [{ forbid }, { forbid }, {}] };
  const run = (variant, ...codes) => ({
    variant,
    status: 'ok',
    findings: codes.map((code) => ({ code })),
  });
  const reference = run('reference', 'uncoalesced-access');
  const tried = [[reference, run('tiled')], [reference, run('custom')], [reference]].map(
    (runs) => ({ runs }),
  );
  const notes = problemChecks({ experiment: 'matmul', problem }, tried).filter(({ text }) =>
    text.includes('forbids'),
  );
  expect(notes).toEqual([
    {
      verdict: 'note',
      text: expect.stringContaining('earns case 2, which forbids uncoalesced-access.'),
    },
  ]);
});
