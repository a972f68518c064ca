/** A program for the sanitizers: it fuzzes the loader, and runs every instruction on edge values. */
import assert from 'node:assert/strict';
import { CATALOGUE } from './catalogue';
import { batchesOf, kernelOf } from './forms';
import { fuzzPtx } from './fuzzing';
import { operandRows } from './numbers';
import { randomKernel } from './random-kernels';
import { emulate } from './running';

fuzzPtx(1500);
for (const batch of batchesOf(CATALOGUE.flatMap(({ forms }) => forms)))
  emulate(kernelOf(batch, operandRows(batch[0].sources, 1664)));
for (let seed = 0; seed < 10; seed++) {
  const kernel = randomKernel(seed);
  assert.ok(emulate(kernel).output.equals(kernel.expected));
}
console.log('drilled');
