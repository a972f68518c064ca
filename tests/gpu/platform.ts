/** What differs from one card and system to the next. */
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { libraryVersion } from '#common/model/machine';
import { allRight } from '../support/cases';
import { fillThat, runOwn } from '../support/kernels';
import { codes } from '../support/lab';

export function platform(lab) {
  it('has loaded only libraries that the driver serves', async () => {
    const { cuda } = await lab.describe();
    for (const name of ['nvrtc', 'cublas'])
      assert.ok(parseInt(libraryVersion(cuda, name)) <= cuda.driverVersion / 1000, name);
  });

  it('gives a block all the shared memory that the card offers, and not a byte more', async () => {
    const [{ sharedBytesPerBlock: most }] = (await lab.describe()).gpus;
    const source = fillThat(`extern __shared__ volatile char held[]; held[${most - 1}] = 1;`);
    allRight(await runOwn(lab, 'fill', source, { sharedBytes: most }));
    assert.deepEqual((await runOwn(lab, 'fill', source, { sharedBytes: most + 1 })).map(codes), [
      ['shared-memory-too-large'],
    ]);
  });

  it("counts the migration of managed pages in a kernel's time", async (test) => {
    const [gpu] = (await lab.describe()).gpus;
    if (gpu.integrated) return test.skip("This GPU's memory is the host's, so nothing migrates.");
    const sweep = [{ name: 'memory', values: ['explicit', 'managed'] }];
    const runs = allRight(await lab.time('add', { size: 4096 }, ['naive'], sweep));
    const [explicit, managed] = runs.map(({ timing }) => timing.kernelMs.median);
    // Without the migration the two are alike, and with it the bus is many times slower.
    assert.ok(managed > 2 * explicit, `${managed} ms against ${explicit}`);
  });
}
