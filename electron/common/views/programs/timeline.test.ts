import fc from 'fast-check';
import { expect, it } from 'vitest';
import { range } from '../../base/collections';
import { timelineRows } from './timeline';

const stepsOn = (lines) => lines.map((line) => ({ kind: 'other', call: 'call', line }));

it('folds the later turns of a loop, but not a step with a new finding', () => {
  const steps = stepsOn([1, 2, 3, 2, 3, 2, 3, 2, 3]);
  steps[7].findings = [0];
  expect(timelineRows(steps)).toEqual([
    ...[0, 1, 2].map((step) => ({ step })),
    { from: 3, to: 7, turns: 2, period: 2 },
    { step: 7 },
    { step: 8 },
  ]);
});

it('accounts for every step once and in order, folded or opened', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(1), { maxLength: 60, size: 'max' }), (lines) => {
      const rows = timelineRows(stepsOn(lines));
      const covered = rows.flatMap(({ step, from, to }) => step ?? range(to).slice(from));
      expect(covered).toEqual(range(lines.length));
      const opened = timelineRows(
        stepsOn(lines),
        rows.flatMap(({ from }) => from ?? []),
      );
      expect(opened.map(({ step }) => step)).toEqual(covered);
    }),
  );
});
