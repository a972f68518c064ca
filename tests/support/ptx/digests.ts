/** A program: prints a digest of what each instruction gives on edge values, to compare systems by. */
import { createHash } from 'node:crypto';
import { CATALOGUE } from './catalogue';
import { batchesOf, kernelOf } from './forms';
import { operandRows } from './numbers';
import { emulate } from './running';

for (const batch of batchesOf(CATALOGUE.flatMap(({ forms }) => forms))) {
  const { output } = emulate(kernelOf(batch, operandRows(batch[0].sources, 512)));
  const digest = createHash('sha256').update(output).digest('hex').slice(0, 16);
  console.log(digest, batch.length, 'from', batch[0].opcode);
}
