import { expect, it } from 'vitest';
import { sharedLab } from '../support/cpu-lab';
import { HOSTILE_TITLES } from '../support/fixtures';
import { describeUnless } from '../support/needs';
import { compiledPrograms, isInstalled, PROGRAM_REQUESTS } from '../support/programs';
import { variantsOf } from '#common/model/variants';

const lab = sharedLab();

describeUnless(
  isInstalled('nvcc') ? undefined : 'nvcc is not on the PATH.',
  'exported programs',
  () => {
    it.each(PROGRAM_REQUESTS)(
      'for $experiment compile with plain nvcc, whatever the title',
      async (request) => {
        const all = variantsOf(request, (await lab.describe()).variants);
        // Without cuRAND's headers, two of pi's cannot compile.
        const lacking =
          request.experiment === 'pi' && !all.every(({ built }) => built)
            ? ['xorwow', 'library']
            : [];
        const variants = all
          .filter(({ kind }) => !['cpu', 'custom'].includes(kind))
          .map(({ name }) => name)
          .filter((name) => !lacking.includes(name) && (request.variants?.includes(name) ?? true));
        const snapshot = {
          ...(await lab.snapshot({ ...request, variants }, { untimed: true })),
          title: HOSTILE_TITLES.join('\n'),
        };
        const headers = process.env.WARPSCOPE_CUDA_INCLUDE;
        const built = await compiledPrograms(lab, snapshot, [
          '--Werror=all-warnings',
          ...(headers ? ['-isystem', headers] : []),
        ]);
        expect(built.length).toBeGreaterThanOrEqual(request.variants?.length ?? 2);
      },
    );
  },
);
