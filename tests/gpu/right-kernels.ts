/** What the emulator is trusted to find right is right on a GPU, with the toolkit's own headers. */
import { it } from 'node:test';
import { allRight } from '../support/cases';
import { rightKernels, runRightKernel } from '../support/right-kernels';

export function right(lab) {
  for (const kernel of rightKernels())
    it(`${kernel.name} is right`, async () => void allRight([await runRightKernel(lab, kernel)]));
}
