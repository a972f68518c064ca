import { expect, it } from 'vitest';
import { recording } from '../../../../tests/support/fixtures';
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
  expect(headlineOf(snapshot, 'naive').text).toMatch(
    /right\. (pinned|tuned) takes .* the speed of naive\.$/,
  );
});

/** A recording in which each timed run takes the milliseconds that `msOf` gives for its place. */
function retimed(preset, msOf) {
  const snapshot = recording(preset);
  snapshot.runs
    .filter(({ timing }) => timing)
    .forEach(({ timing }, place) => {
      const series = { median: msOf(place), samples: Array(3).fill(msOf(place)) };
      Object.assign(timing, { kernelMs: series, endToEndMs: series });
    });
  return snapshot;
}

it('speaks of the GPU, and says which way its ratio goes', () => {
  const textOf = (gpuMs) => {
    const snapshot = retimed('textbook-fill', (place) => [2, 4, gpuMs][place]);
    Object.assign(snapshot.request.params, { rows: 1000, cols: 1000 });
    return headlineOf(snapshot, 'cpu-tuned').text;
  };
  expect([textOf(1), textOf(9)]).toEqual([
    'All 3 results are right. naive takes 1.00 ms: 4.00× the speed of cpu-tuned.',
    'All 3 results are right. naive takes 9.00 ms, which is slower than cpu-tuned.',
  ]);
});

it('names no winner at a size that is too small to have one', () => {
  expect(headlineOf(recording('textbook-fill'), 'cpu-tuned').text).toBe('All 3 results are right.');
});

it('counts what a sweep left out, and names its winner or its tie', () => {
  const textOf = (msOf) => headlineOf(retimed('sweep-fill-blocks', msOf), 'cpu-tuned').text;
  expect(textOf((place) => 1 + place)).toBe(
    'All 33 results are right. 9 runs were refused. blockX 1, blockY 1 is the fastest, at 1.00 ms.',
  );
  expect(textOf((place) => (place < 3 ? 1 : 2))).toMatch(
    / 3 tie for first place, at about 1.00 ms.$/,
  );
});

it("is not good when the user's own kernel did not run", () => {
  const snapshot = recording('textbook-fill');
  Object.assign(snapshot.runs[2], {
    variant: 'custom',
    status: 'unavailable',
    findings: [{ message: 'No GPU.' }],
  });
  expect(headlineOf(snapshot, 'cpu-tuned')).toEqual({
    tone: 'plain',
    text: 'custom did not run. No GPU.',
  });
});

it('counts every run at fault, whatever each one says', () => {
  const snapshot = recording('sweep-fill-blocks');
  const right = snapshot.runs.filter(({ status }) => status === 'ok');
  right.forEach((run, place) =>
    Object.assign(run, {
      status: place < 32 ? 'wrong' : 'failed',
      findings: [{ severity: 'error', message: `${place % 7} cells.` }],
    }),
  );
  expect(headlineOf(snapshot, 'cpu-tuned').text).toBe(
    '32 runs are wrong and 1 run failed. flat, blockX 1, blockY 1: 0 cells.',
  );
});

it('is bad when a sweep refuses a kernel at every point', () => {
  const snapshot = recording('sweep-fill-sizes');
  for (const run of snapshot.runs.filter(({ variant }) => variant === 'naive'))
    Object.assign(run, { status: 'refused', findings: [{ severity: 'error', message: 'Big.' }] });
  expect(headlineOf(snapshot, 'cpu-tuned')).toMatchObject({
    tone: 'bad',
    text: expect.stringMatching(/^\d+ runs: Big\.$/),
  });
});

it('is not good when the launch has a mistake that no chosen variant tries', () => {
  const snapshot = recording('textbook-fill');
  snapshot.runs = snapshot.runs.filter(({ ranOn }) => ranOn === 'cpu');
  expect(headlineOf(snapshot, 'cpu-tuned').tone).toBe('good');
  Object.assign(snapshot.request.params, { block: [4, 4], grid: [2, 3] });
  expect(headlineOf(snapshot, 'cpu-tuned')).toMatchObject({
    tone: 'plain',
    text: expect.stringMatching(/naive would show.*20 cells will never be written/),
    fix: { label: 'Fix grid' },
  });
});
