/** What the charts say of a snapshot must be so. */
import { describe, expect, it } from 'vitest';
import { recording } from '../../../../tests/support/fixtures';
import { standardError } from '../../judging/results/tally/estimate';
import { breakEven, speedupOf } from '../../measuring/speedup';
import { cutShort } from '../../model/run';
import { convergenceFigure } from './tally/convergence';
import { speedupFigure } from './speedup';
import { sweepFigure } from './sweep';

const series = (ms, samples) => ({ median: ms, samples: Array(samples).fill(ms) });
const retime = (run, ms, samples = 12) =>
  Object.assign(run, {
    status: 'ok',
    findings: [],
    timing: { kernelMs: series(ms, samples), endToEndMs: series(ms, samples) },
  });

/** Matmul from 16 to 2,048, where `naive` takes 1 ms and `cpu-naive` what is given for each size. */
function raceOf(baselineAt) {
  const snapshot = recording('lesson-baseline');
  snapshot.runs = snapshot.runs.filter(({ variant }) => variant.endsWith('naive'));
  for (const run of snapshot.runs)
    retime(run, ...(run.ranOn === 'gpu' ? [1] : baselineAt(run.params.m)));
  return snapshot;
}
const captionOf = (snapshot) => speedupFigure({ snapshot, baseline: 'cpu-naive' }).caption;

describe('break-even', () => {
  it('is not lost to a baseline so slow that it has one sample', () => {
    expect(captionOf(raceOf((m) => [m / 100, m > 512 ? 1 : 12]))).toMatch(
      /the GPU wins from m = n = k = 128 \(naive\)\. With the copies counted, it wins/,
    );
  });

  it('says when it rests on few samples', () => {
    expect(captionOf(raceOf((m) => [m / 100, 1]))).toMatch(/= 256 \(naive, on few samples\)/);
  });

  it('tells a loss from a size that is too close to call', () => {
    expect(captionOf(raceOf(() => [0.5]))).toMatch(/is not ahead at m = n = k = 2,048, the/);
    expect(captionOf(raceOf(() => [1.2, 1]))).toMatch(/is too close to call at m = n = k = 2,048/);
  });

  it('still needs every larger size to be ahead', () => {
    const points = [
      { comparison: { verdict: 'faster', speedup: 3 } },
      { comparison: { verdict: 'cannot tell', speedup: 0.2 } },
    ];
    expect(breakEven(points)).toBeUndefined();
  });
});

it('claims no interval for a speedup over one sample', () => {
  const { runs } = raceOf(() => [8, 1]);
  runs[1].timing.kernelMs.samples = [0.5, 1, 2];
  expect(speedupOf(runs[1], runs, 'cpu-naive', 'kernelMs')).toMatchObject({ low: 8, high: 8 });
});

it('names the true cause of each gap in a speedup chart', () => {
  const snapshot = raceOf((m) => [m]);
  expect(captionOf(snapshot)).toMatch(/intervals\.$/);
  const [slow, kernel] = snapshot.runs.splice(-2);
  snapshot.runs.push(cutShort(slow, 'skipped', { code: 'over-budget' }), {
    ...kernel,
    status: 'wrong',
    timing: undefined,
  });
  expect(captionOf(snapshot)).toMatch(
    /No time for cpu-naive at 1 point: one pass would outlast the Budget\. No time for naive at 1 point: the result is wrong\.$/,
  );
});

it('draws the times so far while the baseline is pending, and then the speedups', () => {
  const snapshot = recording('textbook-matmul');
  const [slow, tuned] = snapshot.runs;
  const titleWith = (pending) => speedupFigure({ snapshot, baseline: 'cpu-tuned', pending })?.title;
  snapshot.runs.splice(0, 2, cutShort(slow, 'cancelled'), cutShort(tuned, 'cancelled'));
  expect([titleWith([0, 1]), titleWith([])]).toEqual(['Times so far', undefined]);
  snapshot.runs[1] = tuned;
  expect(titleWith([0])).toBe('Speedup over cpu-tuned');
});

it('offers the quickest point of a sweep, unless its points do different work', () => {
  const blocks = recording('sweep-fill-blocks');
  const quickest = retime(blocks.runs[2], 1e-6);
  expect(sweepFigure({ snapshot: blocks }).best).toBe(quickest);
  expect(sweepFigure({ snapshot: recording('sweep-fill-sizes') }).best).toBeUndefined();
});

describe('convergence', () => {
  /** A right run for each seed, which ends so many standard errors from π. */
  function endingAt(...deviations) {
    const snapshot = recording('textbook-pi');
    const run = snapshot.runs.at(-1);
    snapshot.runs = deviations.map((away, seed) => ({
      ...run,
      params: { ...run.params, seed: String(seed) },
      result: { ...run.result, estimate: Math.PI + away * standardError(run.params.samples) },
    }));
    return snapshot;
  }

  it.each([
    [[1.9], 'The estimate, inside its 95% band'],
    [[-2], 'The estimate, outside its 95% band'],
    [[0, 2.1, 1], '1 of 3 estimates of naive ends outside the 95% band'],
  ])('at %j standard errors is called "%s"', (deviations, title) => {
    expect(convergenceFigure({ snapshot: endingAt(...deviations) }).title).toBe(title);
  });

  it.each([
    ['pending', [0], /^Counting…$/],
    ['cancelled', [], /was stopped after [\d,]+ of 1,000,000 samples/],
    ['failed', [], /failed after/],
  ])('of a %s run with %j pending says %s', (status, pending, caption) => {
    const snapshot = endingAt(0);
    Object.assign(snapshot.runs[0], { status, result: undefined });
    snapshot.runs[0].curve.length = 20;
    const figure = convergenceFigure({ snapshot, pending });
    expect([figure.title, figure.caption]).toEqual([
      'The estimate so far, and its 95% band',
      expect.stringMatching(caption),
    ]);
  });
});
