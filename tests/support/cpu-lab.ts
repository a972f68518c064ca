import { afterAll, onTestFinished } from 'vitest';
import { testLab } from './lab';

/** A lab on the CPU that the tests of one file share. */
export function sharedLab(env = {}) {
  const lab = testLab('cpu', env);
  afterAll(() => lab.stop());
  return lab;
}

/** A lab on the CPU that lasts for one test. */
export function ownLab(env = {}) {
  const lab = testLab('cpu', env);
  onTestFinished(() => lab.stop());
  return lab;
}
