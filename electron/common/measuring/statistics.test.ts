import { describe, expect, it } from 'vitest';
import { range } from '../base/collections';
import { philox } from '../views/pictures/philox';
import { hasInterval, medianInterval } from './statistics';

const uniform = (trial, index) => (philox([trial, index, 0, 0], [1, 0])[0] + 0.5) / 2 ** 32;

/** Each is the time that a share u of all samples stay under. */
const KINDS = {
  even: (u) => 1 + u,
  'bell-shaped': (u) => 100 + Math.log(u / (1 - u)),
  skewed: (u) => 1 - 0.1 * Math.log(1 - u),
  'heavy-tailed': (u) => 10 + 1 / (1 - u),
  'often stalled': (u) => 100 + u + (u > 0.85 ? 100 : 0),
};

describe("the median's interval", () => {
  it.each([2, 3, 4, 5])('holds the median of %i samples 95 times in 100', (n) => {
    const trials = range(8000).map((trial) => range(n).map((index) => uniform(trial, index)));
    for (const [kind, timeAt] of Object.entries(KINDS)) {
      const held = trials
        .map((shares) => medianInterval(shares.map(timeAt)))
        .filter(({ low, high }) => low <= timeAt(0.5) && timeAt(0.5) <= high);
      expect(held.length / trials.length, kind).toBeGreaterThan(0.95);
      expect(held.length / trials.length, kind).toBeLessThan(0.995);
    }
  });

  it('does so for any distribution at every count from six on', () => {
    for (let n = 6; n <= 200; n++) {
      const { low } = medianInterval(range(n));
      const chance = (below) => range(below).reduce((p, i) => (p * (n - i)) / (i + 1), 0.5 ** n);
      const missed = 2 * range(low + 1).reduce((total, below) => total + chance(below), 0);
      expect(missed, `${n} samples`).toBeLessThan(0.05);
    }
  });

  it('is not claimed for one sample, and stays finite for a time of zero', () => {
    expect([hasInterval([1]), hasInterval([1, 2])]).toEqual([false, true]);
    expect(medianInterval([0, 1, 2])).toEqual({ low: 0, high: 2 });
  });
});
