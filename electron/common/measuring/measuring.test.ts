import { describe, expect, it } from 'vitest';
import { recording } from '../../../tests/support/fixtures';
import { range } from '../base/collections';
import { blockTraceOf } from './block-trace';
import { fitLatency } from './latency-fit';
import { breakEven, speedupOf } from './speedup';
import { compareSeries, median, medianInterval, seriesOf } from './statistics';
import { reasonToStop } from './stopping';
import { timingFindings } from './timing-findings';
import { tiedWinners } from './winners';

/** Made-up samples, spread evenly over ± `noise` of `centre`. */
const around = (centre, noise, count = 21) =>
  seriesOf(range(count).map((i) => centre * (1 + noise * ((2 * i) / (count - 1) - 1))));
const timed = (kernelMs, more = {}) => ({
  variant: 'a',
  status: 'ok',
  timing: { kernelMs },
  ...more,
});

describe('statistics', () => {
  it('are not moved by one slow sample', () => {
    expect([median([3, 1, 1000]), median([1, 2, 3, 1000])]).toEqual([3, 2.5]);
  });

  it.each([9, 20, 100, 200])('hold the true median of %i samples 95 times in 100', (n) => {
    const { low, high } = medianInterval(range(n));
    // Between 0-based ranks `low` and `high` lie the cases with low + 1 to high samples below it.
    const chance = (below) => range(below).reduce((p, i) => (p * (n - i)) / (i + 1), 0.5 ** n);
    const confidence = range(high - low).reduce((total, i) => total + chance(low + 1 + i), 0);
    expect(confidence).toBeGreaterThan(0.95);
    expect(confidence).toBeLessThan(0.999);
  });

  it.each([
    ['faster', around(1, 0.01), around(2, 0.01)],
    ['slower', around(2, 0.01), around(1, 0.01)],
    ['same', around(1, 0.005), around(1.005, 0.005)],
    ['cannot tell', around(1, 0.5), around(1.1, 0.5)],
    ['cannot tell', seriesOf([1]), seriesOf([9])],
  ])('say %s', (verdict, subject, baseline) =>
    expect(compareSeries(subject, baseline).verdict).toBe(verdict),
  );
});

describe('sampling', () => {
  const stop = ({ samples }, costMs) =>
    reasonToStop({ samples, costsMs: samples.map(() => costMs) }, 10);
  it('stops on quiet samples, but not on the first few', () => {
    expect([stop(around(1, 0, 3), 1), stop(around(1, 0.005, 10), 1)]).toEqual([undefined, 'noise']);
  });
  it('stops noisy or slow samples on the budget', () => {
    expect(stop(around(1, 0.5, 20), 1)).toBeUndefined();
    expect([
      stop(around(1, 0.5, 200), 1),
      stop(around(1, 0.5, 20), 50),
      stop({ samples: [1] }, 6000),
    ]).toEqual(Array(3).fill('budget'));
  });
});

it('names every tied winner, and no wrong run', () => {
  const runs = [
    timed(around(1, 0.05)),
    timed(around(2, 0.05)),
    timed(around(1.02, 0.05)),
    timed(around(0.1, 0), { status: 'wrong' }),
  ];
  expect(tiedWinners(runs)).toEqual([runs[0], runs[2]]);
  expect(speedupOf({ ...runs[3], variant: 'b' }, runs, 'a', 'kernelMs')).toBeUndefined();
});

it('breaks even only where all larger sizes win too', () => {
  const points = (...verdicts) =>
    verdicts.map((verdict, size) => ({ size, comparison: { verdict } }));
  expect(breakEven(points('faster', 'same', 'faster', 'faster')).size).toBe(2);
  expect(breakEven(points('faster', 'slower'))).toBeUndefined();
});

it("finds a link's latency and peak", () => {
  const { latencyMs, peakBytesPerSecond } = fitLatency(
    [1e3, 1e6, 1e9].map((bytes) => ({ bytes, ms: 0.01 + bytes / 2e7 })),
  );
  expect([latencyMs, peakBytesPerSecond / 2e10]).toEqual([
    expect.closeTo(0.01, 6),
    expect.closeTo(1, 6),
  ]);
});

it('takes spans from the global timer, however far apart the cycle counters are', () => {
  const trace = blockTraceOf({
    startNs: [0, 32, 9000],
    endNs: [500, 600, 9500],
    startCycle: [5, 8e6 + 5, 9e9],
    sm: [0, 1, 0],
    timerStepNs: 32,
  });
  expect(trace).toMatchObject({ endNs: [500, 600, 9500], cycleSkew: 8e6 });
});

it('notices noise, a profiler, throttling, launch cost and a rate above the ceiling', () => {
  const { runs, machine } = recording('stretch-fill');
  const run = runs.find(({ variant }) => variant === 'tuned');
  const codes = (kernelMs, throttleMask, profiling = false) =>
    timingFindings(
      { ...run, timing: { kernelMs } },
      { gpu: machine.gpu, throttleMask, profiling },
    ).map(({ code }) => code);
  expect(codes(around(1, 0.01), 0x1)).toEqual([]);
  expect(codes(around(1, 0.01), 0, true)).toEqual(['profiled']);
  expect(codes(around(1, 0.9), 0x4)).toEqual(['noisy', 'throttled']);
  expect(codes(around(0.005, 0.01), 0)).toEqual(['launch-bound', 'above-ceiling']);
});
