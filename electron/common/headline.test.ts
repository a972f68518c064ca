import { expect, it } from 'vitest';
import { recording } from '../../tests/support/fixtures';
import { headlineOf } from './headline';

it('is never good when a run is wrong, even if the file gives no cause', () => {
  const snapshot = recording('textbook-fill');
  expect(headlineOf(snapshot, 'cpu-tuned').tone).toBe('good');
  Object.assign(snapshot.runs[2], { status: 'wrong', findings: [] });
  expect(headlineOf(snapshot, 'cpu-tuned')).toEqual({ tone: 'bad', text: 'naive: wrong.' });
});

it('names the fastest copy to the GPU, and not the one within the host', () => {
  const snapshot = recording('stretch-transfer');
  snapshot.runs[0].timing.kernelMs.median = 0;
  expect(headlineOf(snapshot, 'naive').text).toMatch(/right\. (pinned|tuned) takes/);
});
