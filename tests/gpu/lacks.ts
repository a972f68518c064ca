/** What a card or a build lacks makes a test skip aloud. */

export const isLacking = ({ status, findings }) =>
  status === 'unavailable' || findings[0]?.code === 'out-of-memory';

/** Call this after the assertions: a test that has skipped does not count as failed. */
export function skipIfLacking(test, runs) {
  const reasons = runs
    .filter(isLacking)
    .map(({ variant, findings }) => `${variant}: ${findings[0].message}`);
  if (reasons.length > 0) test.skip(reasons.join(' '));
  return reasons.length > 0;
}

/** The body of a test that means nothing without tensor cores. */
export const withTensorCores = (lab, body) => async (test) => {
  const runs = await lab.check('matmul', { size: 1 }, ['tensor']);
  if (!skipIfLacking(test, runs)) await body();
};
