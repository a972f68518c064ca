import path from 'node:path';
import { expect, it } from 'vitest';
import { testCli } from '../support/cli';
import { sharedLab } from '../support/cpu-lab';
import { fillThat, whyNoClang, WITHOUT_NVRTC } from '../support/kernels';
import { describeUnless } from '../support/needs';
import { findingIn, replayed } from '../support/replays';

const lab = sharedLab(WITHOUT_NVRTC);

describeUnless(await whyNoClang(lab), 'grid.sync()', () => {
  it('puts the blocks of a cooperative launch in order', async () => {
    const file = path.resolve('tests/programs/waits-for-the-grid.cu');
    const { runs } = await testCli().json('check --device cpu', file);
    expect(runs[0]).toMatchObject({
      status: 'ok',
      findings: [],
      program: { stdout: 'The first cell holds 300\n' },
    });
  });

  it('stops an ordinary launch', async () => {
    const source = `#include <cooperative_groups.h>\n${fillThat('cooperative_groups::this_grid().sync();')}`;
    expect(findingIn(await replayed(lab, 'fill', source), 'assertion-failed')).toMatchObject({
      lines: [9],
      message: expect.stringContaining('cudaLaunchCooperativeKernel'),
    });
  });
});
