import fc from 'fast-check';
import { expect, it } from 'vitest';
import { range } from '../../base/collections';
import { timelineRows } from './timeline';
import { CellState, overviewOf } from '../../model/tile';
import { programHeadline } from './headline';
import { endingWith } from './moments';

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

it("leaves out the cells beyond a buffer's end, and no other", () => {
  const tile = { window: overviewOf(2, 3), state: Uint8Array.of(0, 1, 0, 1, 1, 1) };
  const { state } = endingWith({ bytes: 18 }, { type: 'float32', cols: 3 }, tile);
  expect([...state]).toEqual([0, 1, 0, 1, CellState.absent, CellState.absent]);
});

it("ends the compiler's words before it goes on", () => {
  const error = {
    code: 'compile-error',
    severity: 'error',
    message: 'Line 8: expected expression',
  };
  const run = { status: 'failed', findings: [error, error], program: { launches: [] } };
  expect(programHeadline({ runs: [run] }).text).toBe(
    'Line 8: expected expression. Findings has 1 more mistake.',
  );
});
