/** A program: prints a digest of what each exact instruction gives on edge values, to compare systems by. */
import { createHash } from 'node:crypto';
import { CATALOGUE } from './catalogue';
import { batchesOf, kernelOf } from './forms';
import { operandRows } from './numbers';
import { emulate } from './running';

// An approximate one, such as sin.approx, takes its last bits from the system's C library.
const exact = CATALOGUE.flatMap(({ forms }) => forms).filter(({ error }) => !error);
for (const batch of batchesOf(exact)) {
  const kernel = kernelOf(batch, operandRows(batch[0].sources, 512));
  const { output } = emulate(kernel);
  const digestOf = (form) =>
    createHash('sha256').update(kernel.bytesIn(output, form)).digest('hex');
  console.log(batch.map(({ opcode }, form) => `${opcode} ${digestOf(form)}`).join('\n'));
}
