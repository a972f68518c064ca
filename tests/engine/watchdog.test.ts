/** On a GPU that is only pretended, and on which every kernel ends with the same error. */
import { pathToFileURL } from 'node:url';
import { expect, it } from 'vitest';
import { ownLab, sharedLab } from '../support/cpu-lab';
import { fillThat, whyNoNvrtc, WITHOUT_CLANG } from '../support/kernels';
import { codes } from '../support/lab';
import { describeUnless } from '../support/needs';

const STOPPED = ['failed cuda-error', 'skipped gpu-reset', 'skipped gpu-reset'];
const GONE_ON = Array(3).fill('failed cuda-error');

describeUnless(await whyNoNvrtc(sharedLab()), 'a sweep', () => {
  it.each([
    ['cudaErrorLaunchTimeout', true, STOPPED],
    ['cudaErrorLaunchFailure', true, STOPPED],
    ['cudaErrorLaunchFailure', false, GONE_ON],
    ['cudaErrorIllegalAddress', true, GONE_ON],
  ])('after %s, with a watchdog: %s', async (PRETEND_ERROR, watchdog, expected) => {
    const lab = ownLab({
      NODE_OPTIONS: `--import ${pathToFileURL('tests/support/pretend-gpu.mjs')}`,
      PRETEND_GPU: 'crash',
      PRETEND_CARD: JSON.stringify({ watchdog }),
      PRETEND_ERROR,
      ...WITHOUT_CLANG,
    });
    const { runs } = await lab.snapshot(
      {
        experiment: 'fill',
        variants: ['cpu-tuned', 'custom'],
        kernel: { source: fillThat('') },
        sweep: [{ name: 'size', values: [32, 64, 96] }],
      },
      { device: 'gpu', trustKernel: true, untimed: true },
    );
    const on = (device) => runs.filter(({ ranOn }) => ranOn === device);
    expect(on('gpu').map((run) => `${run.status} ${codes(run)[0]}`)).toEqual(expected);
    expect(on('cpu').map(({ status }) => status)).toEqual(['ok', 'ok', 'ok']);
  });
});
