/** The emulator agrees with the card, on the same PTX. */
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { compareForms } from '../support/ptx/agreement';
import { CATALOGUE } from '../support/ptx/catalogue';
import { randomKernel } from '../support/ptx/random-kernels';
import { emulate, runOnCard } from '../support/ptx/running';
import { withTensorCores } from './requirements';

const ROWS = 4096;
const KERNELS = 60;

function faultOf(kernel) {
  try {
    const [card, emulated] = [runOnCard, emulate].map((run) => run(kernel).output);
    if (card.equals(emulated)) return undefined;
    return card.equals(kernel.expected) ? 'the emulator is wrong' : 'the card is not as expected';
  } catch (error) {
    return error.message;
  }
}

export function agreement(lab) {
  // The PTX is for sm_80, which is also where Warpscope's use of tensor cores begins.
  const itHolds = (name, body) => it(name, (test) => withTensorCores(lab, () => body(test))(test));

  for (const { family, forms } of CATALOGUE) {
    itHolds(`${family}: ${forms.length} forms, on ${ROWS} rows of operands each`, (test) => {
      const { wrong, open } = compareForms(forms, ROWS, runOnCard);
      for (const line of open) test.diagnostic(`Left open by the manual: ${line}`);
      if (wrong.length > 0) assert.fail(`${wrong.length} forms differ:\n${wrong.join('\n')}`);
    });
  }

  itHolds(`${KERNELS} random kernels with branches, loops, shuffles and barriers`, () => {
    const faults = Array.from({ length: KERNELS }, (_, seed) => [
      seed,
      faultOf(randomKernel(seed)),
    ]);
    const lines = faults.filter(([, fault]) => fault).map(([seed, fault]) => `${seed}: ${fault}`);
    if (lines.length > 0) assert.fail(`These seeds differ:\n${lines.join('\n')}`);
  });
}
