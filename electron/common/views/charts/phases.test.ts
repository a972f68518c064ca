import { expect, it } from 'vitest';
import { recording } from '../../../../tests/support/fixtures';
import { phasesFigure } from './phases';

it('says when page faults were not counted, for some runs or for all', () => {
  const snapshot = recording('lesson-unified-memory');
  const caption = () => phasesFigure({ snapshot, baseline: 'naive' }).caption;
  expect(caption()).toMatch(/are from CUPTI\.$/);
  delete snapshot.runs[1].profile.migration;
  expect(caption()).toMatch(/lost the records of 1 run\.$/);
  delete snapshot.runs[2].profile.migration;
  expect(caption()).toMatch(/were not counted/);
});
