import fc from 'fast-check';
import { expect, it } from 'vitest';
import { range } from '../base/collections';
import { sharesOf, whyNotAlike } from './spreading';

it('gives each pending run to one share, and keeps a point together', () => {
  const amount = (max) => fc.integer({ min: 1, max });
  fc.assert(
    fc.property(amount(40), amount(4), amount(8), amount(7), (points, variants, jobs, gap) => {
      const runs = range(points * variants).map((index) => ({
        at: [Math.floor(index / variants)],
      }));
      const pending = range(runs.length).filter((index) => index % gap !== 1);
      const shares = sharesOf(runs, pending, jobs);
      expect(shares.flat().sort((a, b) => a - b)).toEqual(pending);
      const pointsIn = (share) => [...new Set(share.map((index) => runs[index].at[0]))];
      expect(shares.flatMap(pointsIn)).toHaveLength(pointsIn(pending).length);
      expect(shares.length).toBeGreaterThanOrEqual(Math.min(jobs, pointsIn(pending).length));
    }),
  );
});

it('minds another CPU only where a CPU is timed', () => {
  const machine = (gpu, cpu) => ({ gpu: { name: gpu, sms: 1 }, cpu: { name: cpu } });
  const [onGpu, onCpu] = [[{ ranOn: 'gpu' }], [{ ranOn: 'cpu' }]];
  expect(whyNotAlike(machine('A', 'x'), machine('A', 'y'), onGpu)).toBeUndefined();
  expect(whyNotAlike(machine('A', 'x'), machine('A', 'y'), onCpu)).toMatch(/kind of CPU/);
  expect(whyNotAlike(machine('A', 'x'), machine('B', 'x'), onGpu)).toMatch(/B after A/);
});
