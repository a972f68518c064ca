import { it } from 'vitest';
import { ownLab } from '../support/cpu-lab';
import { keepsMemoryFlat } from '../support/endurance';
import { describeUnless } from '../support/needs';
import { whyNoProc } from '../support/processes';

describeUnless(whyNoProc, 'one engine', () => {
  it('does 2,000 mixed runs without growing', async () => void (await keepsMemoryFlat(ownLab())));
});
