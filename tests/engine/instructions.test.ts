import { describe, expect, it } from 'vitest';
import { compareForms, judge } from '../support/ptx/agreement';
import { CATALOGUE } from '../support/ptx/catalogue';
import { batchesOf, formsOf, kernelOf } from '../support/ptx/forms';
import { KNOWN_RESULTS } from '../support/ptx/known-results';
import { operandRows } from '../support/ptx/numbers';
import { emulate } from '../support/ptx/running';

const FORMS = CATALOGUE.flatMap(({ forms }) => forms);
const formOf = (opcode, sourceCount) =>
  FORMS.find(
    (form) => form.opcode === opcode && (!sourceCount || form.sources.length === sourceCount),
  );

it.each(Object.entries(KNOWN_RESULTS))('gives the results of the manual for %s', (_, rows) => {
  for (const { line, opcode, sources, results } of rows) {
    const kernel = kernelOf([formOf(opcode, sources.length)], [sources]);
    expect.soft(kernel.resultsIn(emulate(kernel).output, 0, 0), line).toEqual(results);
  }
});

it('runs every form of the catalogue without a fault', () => {
  for (const batch of batchesOf(FORMS)) {
    const kernel = kernelOf(batch, operandRows(batch[0].sources, 32));
    expect.soft(() => emulate(kernel), batch[0].text).not.toThrow();
  }
});

it('computes the common instructions as it does the others', () => {
  // Only the usual spelling of an opcode is vectorised. This one has its type first.
  const respelt = (ptx) =>
    ptx.replace(/^(setp|add|sub|mul|mad|fma|div)((?:\.[a-z]+)+)(\.\w+) %d/gm, '$1$3$2 %d');
  const forms = FORMS.filter(
    ({ text }) => respelt(text.replace('$', '%')) !== text.replace('$', '%'),
  );
  expect(forms.length).toBeGreaterThan(300);
  const usual = forms.filter(({ opcode }) => !/ftz|sat|r[zmp]|16/.test(opcode));
  const report = compareForms(usual, 2048, (kernel) =>
    emulate({ ...kernel, ptx: respelt(kernel.ptx) }),
  );
  expect(report).toEqual({ wrong: [], open: [] });
});

describe('the comparison with a card', () => {
  it('reports each form that differs or is refused, and no other', () => {
    const faultyCard = (kernel) => {
      if (kernel.ptx.includes('max.u32')) throw new Error('Refused.');
      return emulate({ ...kernel, ptx: kernel.ptx.replace('min.u32', 'min.s32') });
    };
    const { wrong } = compareForms(formsOf('{add,min,max}.u32', 'T = T T'), 128, faultyCard);
    expect(wrong).toEqual([
      expect.stringMatching(/^min.u32 .* 0xffffffff 0x0 gives 0xffffffff, emulated 0x0;/),
      expect.stringMatching(/^max.u32 .* did not run: Refused/),
    ]);
  });

  it.each([
    ['rcp.rn.f32', 0x3f800000n, 0x3f800001n, 'wrong'],
    ['rcp.approx.f32', 0x3f800000n, 0x3f800001n, 'agrees'],
    ['rcp.approx.f32', 0x3f800000n, 0x3f800002n, 'wrong'],
    ['rcp.approx.f32', 0x3f800000n, 0x7fffffffn, 'wrong'],
    ['add.f32', 0x7fffffffn, 0x7fc00000n, 'wrong'],
    ['add.f32', 0n, 0x80000000n, 'wrong'],
    ['neg.f32', 0x7fffffffn, 0x7fc00000n, 'open'],
  ])('judges %s with %s against %s: %s', (opcode, ours, theirs, verdict) => {
    expect(judge(formOf(opcode, 0), [0x3f800000n], [ours], [theirs])).toBe(verdict);
  });
});
