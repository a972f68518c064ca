import { it } from 'node:test';
import { keepsMemoryFlat, usedGpuBytes, keepsManagedMemoryBounded } from '../support/endurance';
import { builtInPresets, hasItsOutcome } from '../support/presets';

export function presets(lab) {
  it('every built-in preset has the outcome that it describes', async () => {
    for (const preset of await builtInPresets(lab)) await hasItsOutcome(lab, preset);
  });
}

export function endurance(lab) {
  it('host and GPU memory stay flat over 2,000 mixed runs', async (test) =>
    test.diagnostic(await keepsMemoryFlat(lab, usedGpuBytes)));
  it('managed memory stays within what the driver itself holds back', async (test) =>
    test.diagnostic(await keepsManagedMemoryBounded(lab)));
}
