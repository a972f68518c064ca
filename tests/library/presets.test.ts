import { expect, it } from 'vitest';
import { problemOf } from '#common/model/problems/catalogue';
import { bytesIn } from '#common/model/problems/layout';
import { combined, demandOf } from '#common/planning/memory';
import { UNWATCHED } from '../../electron/host/lab';
import { sharedLab } from '../support/cpu-lab';
import { filesIn, snapshotAt } from '../support/fixtures';
import { builtInPresets, hasItsOutcome } from '../support/presets';

const lab = sharedLab();
const presets = await builtInPresets(lab);

it.each(presets)('$name has the outcome that it describes', (preset) => hasItsOutcome(lab, preset));

it('every preset fits a 4 GB card that also drives a display', async () => {
  for (const { name, request } of presets) {
    const { plans } = await lab.lab.plan(
      { request, options: { device: 'cpu', budgetSeconds: 1 } },
      UNWATCHED,
    );
    // Where there is a card, what is replayed here keeps just its arrays on it.
    const onCard = ({ run, footprint }) =>
      run.ranOn === 'replay'
        ? { host: 0, managed: 0, device: bytesIn(problemOf(run).layout(run.params).arrays) }
        : footprint;
    const { host, gpu } = demandOf(
      plans.map((plan) => ({ ...onCard(plan), pinned: 0 })).reduce(combined),
    );
    expect(Math.max(host, gpu), name).toBeLessThan(2 ** 31);
  }
});

it('every recording is of a preset as it stands, on a GPU, with no fault', () => {
  for (const { recording, request, machine, runs } of filesIn('assets/recordings').map(
    snapshotAt,
  )) {
    expect(request).toEqual(presets.find(({ name }) => name === recording).request);
    expect(machine.gpu.name).toMatch(/NVIDIA/);
    for (const { status } of runs) expect(status).toMatch(/ok|refused|skipped/);
  }
});
