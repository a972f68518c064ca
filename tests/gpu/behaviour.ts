/** What only a GPU can show. Nothing here asserts a speed. */
import assert from 'node:assert/strict';
import { after, it } from 'node:test';
import { speedupFigure } from '#common/views/charts/speedup';
import { libraryVersion } from '#common/model/machine';
import { sweepVerdicts } from '#common/views/tables/sweep-verdicts';
import { tiedWinners } from '#common/measuring/winners';
import { unpackTile } from '#common/model/tile';
import { occupancyOf } from '#common/planning/occupancy';
import { allRight } from '../support/cases';
import { codes, TEST_ADDON, testLab } from '../support/lab';

const NO_CUPTI = 'CUPTI did not load, so page faults were not checked.';

export function behaviour(lab) {
  const faulty = testLab('gpu', { WARPSCOPE_ADDON: TEST_ADDON });
  after(() => faulty.stop());
  const hasCupti = async () => libraryVersion((await lab.describe()).cuda, 'cupti') !== '';

  it('reports what careless timers read, beside the true time', async () => {
    const [{ timing }] = allRight(await lab.time('matmul', { size: 2048 }, ['naive']));
    assert.ok(
      timing.host.unsynchronisedMs > 0 &&
        timing.host.firstPassMs > 0 &&
        timing.host.kernelLoadMs > 0,
    );
    assert.ok(timing.kernelMs.samples.length >= 5 && timing.endToEndMs.samples.length >= 5);
  });

  it('has a speedup over either baseline, and a break-even size', async () => {
    const snapshot = await lab.snapshot(
      {
        experiment: 'matmul',
        variants: ['cpu-naive', 'cpu-tuned', 'tuned'],
        sweep: [{ name: 'size', values: [8, 64, 384] }],
      },
      { budgetSeconds: 1 },
    );
    allRight(snapshot.runs);
    assert.match(
      speedupFigure({ snapshot, baseline: 'cpu-naive' }).caption,
      /With the copies counted, it wins from m = n = k = (64|384)/,
    );
    assert.match(speedupFigure({ snapshot, baseline: 'cpu-tuned' }).title, /cpu-tuned/);
  });

  it('gives a verdict on memset from repeated samples', async () => {
    const snapshot = await lab.snapshot({
      experiment: 'add',
      variants: ['naive'],
      sweep: [{ name: 'memset', values: [true, false] }],
    });
    allRight(snapshot.runs);
    assert.match(sweepVerdicts(snapshot).join(), /a tie between|is faster than/);
  });

  it('calls the same configuration twice a tie, on fresh samples', async () => {
    const runs = allRight(
      await lab.time(
        'fill',
        { size: 4096 },
        ['flat'],
        [{ name: 'block', values: ['256', '1x8', '256'] }],
      ),
    );
    assert.deepEqual(
      tiedWinners(runs).map(({ at, timing }) => [at, timing.confirmed]),
      [
        [[0], true],
        [[2], true],
      ],
    );
  });

  it('profiles the three kinds of memory', async (test) => {
    const runs = allRight(
      await lab.time(
        'add',
        { size: 4096 },
        ['naive'],
        [{ name: 'memory', values: ['explicit', 'managed', 'prefetched'] }],
      ),
    );
    assert.deepEqual(
      runs.map(({ profile }) => profile.phases.map(({ name }) => name).join(' ')),
      [
        'allocate copy-in kernel copy-back',
        'allocate kernel migrate-back',
        'allocate prefetch kernel migrate-back',
      ],
    );
    const [, onDemand, prefetched] = runs.map(({ profile }) => profile.migration);
    if (!(await hasCupti())) return test.skip(NO_CUPTI);
    const matrixBytes = 4 * 4096 ** 2;
    for (const { bytesToDevice, bytesToHost } of [onDemand, prefetched]) {
      assert.ok(
        bytesToDevice >= 2 * matrixBytes && bytesToDevice < 4 * matrixBytes,
        `${bytesToDevice} to the device`,
      );
      assert.ok(
        bytesToHost >= matrixBytes && bytesToHost < 2 * matrixBytes,
        `${bytesToHost} to the host`,
      );
    }
    assert.ok(onDemand.gpuFaultGroups > 0 && onDemand.cpuFaults > 0);
    assert.equal(prefetched.gpuFaultGroups, 0);
  });

  for (const [size, variants] of [
    [4096, ['tuned', 'library']],
    [8192, ['naive']],
  ]) {
    it(`loses no page of ${variants} at ${size}², where faults outrun CUPTI`, async (test) => {
      if (!(await hasCupti())) return test.skip(NO_CUPTI);
      const runs = allRight(await lab.time('add', { size, memory: 'managed' }, variants));
      assert.equal(runs.length, variants.length);
      for (const { profile } of runs) {
        test.diagnostic(JSON.stringify(profile.migration));
        assert.ok(profile.migration.bytesToDevice >= 3 * 4 * size ** 2);
        assert.ok(profile.migration.gpuFaultGroups > 0);
      }
    });
  }

  it("times blocks by the global timer, and they overlap as the kernel's occupancy allows", async () => {
    const { runs, machine } = await lab.snapshot(
      { experiment: 'matmul', variants: ['naive', 'tiled', 'tuned'] },
      { budgetSeconds: 0.1 },
    );
    for (const { blocks, launch, kernel } of allRight(runs)) {
      assert.equal(blocks.sm.length, launch.grid[0] * launch.grid[1]);
      assert.ok(blocks.sm.every((sm) => sm < machine.gpu.sms) && blocks.startNs.includes(0));
      assert.ok(blocks.endNs.every((end, block) => end > blocks.startNs[block]));
      const busyNs = blocks.endNs.reduce(
        (total, end, block) => total + end - blocks.startNs[block],
        0,
      );
      const atOnce = busyNs / Math.max(...blocks.endNs) / machine.gpu.sms;
      // A new block may start on the warps that several old ones have finished with.
      const { blocksPerSm, waves } = occupancyOf(machine.gpu, kernel, launch);
      const share = atOnce / blocksPerSm;
      assert.ok(
        share < 1.25 && (waves < 3 || share > 0.7),
        `${atOnce} at once, and ${blocksPerSm} fit`,
      );
    }
  });

  it('refuses a block that the registers do not allow, and names one that runs', async () => {
    const [run] = await faulty.check('fill', { size: 64, block: 1024 }, ['test-registers']);
    assert.deepEqual([run.status, codes(run)], ['refused', ['block-too-large']]);
    assert.match(
      run.findings[0].message,
      new RegExp(`largest block.* ${run.kernel.maxThreadsPerBlock}\\b`),
    );
    allRight(
      await faulty.check('fill', { size: 64, ...run.findings[0].fix.params }, ['test-registers']),
    );
  });

  it('fails the run that hits an illegal address, and does the rest in a new engine', async () => {
    const [wild, ...rest] = await lab.check('fill', { block: '16x16', guard: false }, [
      'naive',
      'tuned',
      'library',
    ]);
    assert.equal(wild.status, 'failed');
    assert.match(
      wild.findings.map(({ message }) => message).join('\n'),
      /failed with cudaError\w+.* at native\/gpu\/.*:\d+.*restarted/,
    );
    assert.equal(allRight(rest).length, 2);
  });

  it('refuses what does not fit on the GPU', async () => {
    const [{ memoryBytes }] = (await lab.describe()).gpus;
    const [run] = await lab.check(
      'fill',
      { rows: Math.ceil(memoryBytes / 2 ** 22), cols: 2 ** 20 },
      ['tuned'],
    );
    assert.deepEqual([run.status, codes(run)], ['refused', ['out-of-memory']]);
  });

  it('cancels a long run', async () => {
    const stop = new AbortController();
    const emit = (event) => event.type === 'run' && stop.abort();
    const { runs } = await lab.snapshot(
      { experiment: 'pi', params: { samples: 1e13 }, variants: ['tuned'] },
      {},
      { signal: stop.signal, emit },
    );
    assert.equal(runs[0].status, 'cancelled');
    allRight(await lab.check('pi', {}, ['tuned']));
  });

  it('fetches detail from far inside a large output', async () => {
    const window = { row: 9000, col: 5000, rowStep: 1, colStep: 1, height: 4, width: 4 };
    const { value, writers } = unpackTile(
      await lab.tile(
        { experiment: 'fill', params: { size: 10_000, block: 256 }, variants: ['flat'] },
        window,
      ),
    );
    assert.deepEqual(
      [value[0], writers.block[0], writers.thread[0]],
      [3, 9000 * 40 + 19, 5000 % 256],
    );
  });

  it('says so when the GPU is hidden', async () => {
    const hidden = testLab('auto', { CUDA_VISIBLE_DEVICES: '' });
    const runs = await hidden.check('fill', {}, ['flat', 'tuned']).finally(() => hidden.stop());
    assert.deepEqual(
      [runs[0].ranOn, runs[0].status, codes(runs[1])],
      ['replay', 'ok', ['gpu-hidden']],
    );
  });
}
