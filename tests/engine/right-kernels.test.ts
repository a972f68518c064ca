/** A false alarm is as bad as a miss: right kernels in many styles, and each with a line deleted. */
import { expect, it } from 'vitest';
import { sharedLab } from '../support/cpu-lab';
import { whyNoClang, WITHOUT_NVRTC } from '../support/kernels';
import { codes } from '../support/lab';
import { describeUnless } from '../support/needs';
import { rightKernels, runRightKernel, withOneLineDeleted } from '../support/right-kernels';

const lab = sharedLab(WITHOUT_NVRTC);
const kernels = rightKernels();

describeUnless(await whyNoClang(lab), 'a replay', () => {
  it('has at least 40 right kernels to try', () =>
    expect(kernels.length).toBeGreaterThanOrEqual(40));

  it.concurrent.each(kernels)('finds nothing wrong with $name', async (kernel) => {
    const { status, ranOn, findings } = await runRightKernel(lab, kernel);
    const alarms = findings.filter(
      ({ severity, code }) => severity === 'error' || /^compile|race/.test(code),
    );
    expect({ status, ranOn, alarms }).toEqual({ status: 'ok', ranOn: 'replay', alarms: [] });
  });

  it.concurrent.each(kernels.flatMap(withOneLineDeleted))(
    'notices that $name has lost the $kind on line $line',
    async (kernel) => {
      const run = await runRightKernel(lab, kernel);
      expect(run.status).toMatch(/wrong|failed/);
      expect(codes(run)).not.toContain('compile-error');
      if (kernel.kind === 'barrier')
        expect(codes(run).join()).toMatch(/data-race|uninitialized-read/);
    },
  );
});
