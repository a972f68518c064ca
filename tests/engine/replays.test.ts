/** A user's kernel on the emulator, from the request to the snapshot and the terminal. */
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, it } from 'vitest';
import { snapshotFrom } from '#common/files/snapshot';
import { unpackTile } from '#common/model/tile';
import { readRequest } from '#common/model/request';
import { UNWATCHED } from '../../electron/host/lab';
import { testCli } from '../support/cli';
import { ownLab, sharedLab } from '../support/cpu-lab';
import { edited as altered, verifier } from '../support/handing-in';
import {
  edited,
  fillThat,
  whyNoClang,
  whyNoNvrtc,
  WITHOUT_CLANG,
  WITHOUT_NVRTC,
  runOwn,
  template,
  tiled,
  WITH_KERNELS,
} from '../support/kernels';
import { codes } from '../support/lab';
import { describeUnless } from '../support/needs';
import { errorsIn, findingIn, kernelCase, replayed } from '../support/replays';

const lab = sharedLab();
const whySkipped = await whyNoClang(lab);
const RACY = kernelCase('second-barrier.cu');
/** The line of what `fillThat` adds. */
const ADDED = 8;

describeUnless(whySkipped, 'a replay', () => {
  it.each(WITH_KERNELS)(
    'of the template of %s is right, has costs, and has no time',
    async (experiment) => {
      const run = await replayed(lab, experiment, template(experiment), {
        size: 100,
        block: '32x4',
      });
      expect([run.status, run.ranOn, run.timing]).toEqual(['ok', 'replay', undefined]);
      expect(codes(run)).toEqual(experiment === 'pi' ? ['atomic-contention'] : []);
      expect(run.costs.some(({ sectors }) => sectors > 0) || experiment === 'pi').toBe(true);
      expect(run.warps.some(({ kind, steps }) => kind === 'branch' && steps.length > 0)).toBe(true);
    },
  );

  it('knows the thread and the line that wrote each cell, also when zoomed after the run', async () => {
    const source = fillThat('if (col == 5) { grid[row * cols + col] = value; return; }');
    const request = readRequest({
      experiment: 'fill',
      params: { size: 12, block: '8x4' },
      variants: ['custom'],
      kernel: { source },
    });
    const { picture } = await replayed(lab, 'fill', source, request.params);
    const { block, thread, line } = unpackTile(picture).writers;
    const cell = 6 * 12 + 5;
    expect([block[cell], thread[cell], line[cell], line[cell + 1]]).toEqual([
      2,
      21,
      ADDED,
      ADDED + 1,
    ]);

    const options = { device: 'cpu', budgetSeconds: 10, trustKernel: true };
    const zoom = () => lab.lab.tile({ request, options, window: picture.window }, UNWATCHED);
    expect(await zoom()).toEqual(picture);
    await lab.check('fill', {}, ['flat']);
    expect(await zoom()).toEqual(picture);
  });

  it('says where the missing barrier goes', async () => {
    const said = async (comment) => {
      const source = edited(tiled(), `__syncthreads();  // ${comment}`, '//');
      const run = await replayed(lab, 'matmul', source, { size: 48 });
      expect(errorsIn(run).filter((code) => code !== 'wrong-cells')).toEqual(['data-race']);
      return run.findings[0].message;
    };
    expect(await said('The tiles')).toMatch(
      /reads tileB\[\d+\]\[\d+\] on line 19.* after line 16,/,
    );
    expect(await said('Nobody')).toMatch(
      /overwrites tileB\[\d+\]\[\d+\] on line 16.* after line 19,/,
    );
  });

  it('takes a missing bounds check for one mistake, however many arrays it strays from', async () => {
    const source = edited(template('add'), 'if (row >= rows || col >= cols) return;', '');
    const { findings } = await replayed(lab, 'add', source, { size: 20, block: '16x16' });
    expect(findings).toMatchObject([
      {
        code: 'out-of-bounds',
        lines: [9],
        message: expect.stringMatching(/a\[400\].*400 elements/),
      },
    ]);
  });

  it('gives the same output and findings on 1 and 7 threads, also with a race', async () => {
    const [one, seven] = ['1', '7'].map((threads) => ownLab({ WARPSCOPE_THREADS: threads }));
    for (const [experiment, source, params] of [
      ['matmul', tiled(), { size: 70 }],
      ['matmul', RACY, { size: 70 }],
      ['pi', kernelCase('plain-increment.cu'), { samples: 50_000, block: 64 }],
      ['fill', fillThat('grid[0] = row + col; printf("%d ", col);'), { size: 90 }],
      ['fill', kernelCase('index-past-31-bits.cu'), { size: 47_000, block: '32x32' }],
    ]) {
      const run = await replayed(one, experiment, source, params);
      expect(run.costs.length).toBeGreaterThan(0);
      expect(await replayed(seven, experiment, source, params)).toEqual(run);
    }
  });

  it('runs a large launch whole, with the analyses on some blocks', async () => {
    const large = (source) => replayed(lab, 'matmul', source, { size: 336 }, { budgetSeconds: 1 });
    const run = await large(tiled());
    expect([run.status, codes(run)]).toEqual(['ok', ['partial-replay']]);
    expect(errorsIn(await large(RACY))[0]).toBe('data-race');
  });

  it.each([
    ['an endless loop', 'while (*(volatile int*)&rows) {}', 'failed', 'kernel-timeout'],
    [
      'a deadlock',
      '__shared__ volatile int go; go = 0; __syncthreads(); while (!go) {}',
      'failed',
      'kernel-timeout',
    ],
    ['an endless printf', 'for (;;) printf("again");', 'failed', 'kernel-timeout'],
    ['a failed assertion', 'assert(row + col < 18);', 'failed', 'assertion-failed'],
    ['a wild pointer', '*(int*)(size_t(value) << 45) = 1;', 'wrong', 'out-of-bounds'],
    [
      'a flood of printf',
      'for (int i = 0; i < 999; ++i) printf("%d", i);',
      'ok',
      'printed-too-much',
    ],
    [
      'what the emulator lacks',
      'asm volatile("wgmma.fence.sync.aligned;");',
      'unavailable',
      'unsupported',
    ],
  ])('ends %s in a finding with its line', async (_, statement, status, code) => {
    const run = await replayed(lab, 'fill', fillThat(statement), {}, { budgetSeconds: 1 });
    expect([run.status, findingIn(run, code)?.lines], JSON.stringify(run.findings)).toEqual([
      status,
      [ADDED],
    ]);
    expect(run.printed?.length ?? 0).toBeLessThanOrEqual(16_384);
  });

  it('ends endless recursion, and a launch of a billion blocks', async () => {
    const deep = `__device__ int down(int n) { return n ? down(n + 1) ^ down(n + 2) : 0; }\n`;
    const run = await replayed(lab, 'fill', deep + fillThat('value += down(value);'));
    expect([run.status, findingIn(run, 'stack-overflow').lines[0]]).toEqual(['failed', 1]);
    const huge = await replayed(lab, 'fill', template('fill'), {
      block: '32x32',
      grid: '60000x60000',
    });
    expect([huge.status, huge.result, codes(huge)]).toEqual([
      'skipped',
      undefined,
      ['partial-replay'],
    ]);
  });

  it('refuses what a GPU would', async () => {
    const bounded = edited(template('fill'), 'void fill', 'void __launch_bounds__(64) fill');
    expect(errorsIn(await replayed(lab, 'fill', bounded))).toEqual(['block-too-large']);
    const [run] = await runOwn(lab, 'fill', template('fill'), { sharedBytes: 2 ** 20 });
    expect([run.status, errorsIn(run)]).toEqual(['refused', ['shared-memory-too-large']]);
  });

  it('makes snapshots that open whole, and that verify judges without running the kernel', async () => {
    const snapshots = [];
    for (const [experiment, source, params] of [
      ['matmul', tiled(), { size: 40 }],
      ['pi', template('pi'), { samples: 5000 }],
      ['matmul', RACY, { size: 40 }],
      ['fill', template('fill'), { size: 47_000, block: '32x32' }],
    ]) {
      const request = { experiment, params, variants: ['custom'], kernel: { source } };
      snapshots.push(await lab.snapshot(request, { trustKernel: true, budgetSeconds: 10 }));
    }
    for (const each of snapshots)
      expect(snapshotFrom(JSON.parse(JSON.stringify(each)))).toEqual(each);
    const forged = altered(snapshots[0], (run, whole) => {
      run.result.checksum += 9;
      whole.machine.cpu.name = 'another';
      whole.randomId = whole.createdAt = '2020-01-01T00:00:00Z';
    });
    const asked = [];
    const run = async (job, signal) => {
      asked.push(job.request.kernel, ...job.request.variants);
      return (await lab.lab.run({ ...job, keep: false }, { ...UNWATCHED, signal })).snapshot;
    };
    const reports = await verifier(lab)([...snapshots, forged], { run });
    expect(reports.map(({ problems }) => problems.map(({ kind }) => kind))).toEqual([
      [],
      [],
      ['wrong'],
      ['empty'],
      ['altered'],
    ]);
    expect(new Set(asked)).toEqual(new Set([undefined, 'cpu-tuned']));
  });

  it('has its lines marked in the terminal, and takes --allow', async () => {
    const run = (file, words) =>
      testCli().run(
        `run ${words} --variant custom --device cpu --kernel`,
        path.resolve('tests/kernels', file),
      );
    const { status, stdout } = await run('second-barrier.cu', 'matmul --size 32');
    expect(status).toBe(1);
    expect(stdout).toMatch(
      / 13 \| +tileB\[y\]\[x\] = .*\n +\| +\^+ thread \(\d+,\d+\) writes tileB/,
    );
    expect(stdout).toMatch(/ 15 \| +for .*\n +\| +-+ thread \(\d+,\d+\) reads tileB/);
    expect(
      await run('changes-its-input.cu', 'add --size 30 --allow data-race,input-modified'),
    ).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/! custom: .*\[input-modified\]/),
    });
    expect(await run('changes-its-input.cu', 'add --allow wrong-cells')).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/--allow: "wrong-cells" is not a hazard/),
    });
  });
});

describeUnless(whySkipped ?? (await whyNoNvrtc(lab)), 'beside a GPU', () => {
  const NODE_OPTIONS = `--import ${pathToFileURL('tests/support/pretend-gpu.mjs')}`;
  const onGpu = (gpuLab, experiment, source, params, options = {}) =>
    replayed(gpuLab, experiment, source, params, { device: 'gpu', budgetSeconds: 0.2, ...options });

  it('a hazard makes a right output wrong, unless it is allowed', async () => {
    const gpuLab = ownLab({ NODE_OPTIONS });
    const racy = await onGpu(gpuLab, 'matmul', RACY, { size: 64 });
    expect([racy.ranOn, racy.status, racy.timing, errorsIn(racy)]).toEqual([
      'gpu',
      'wrong',
      undefined,
      ['data-race'],
    ]);
    const allowed = await onGpu(gpuLab, 'matmul', RACY, { size: 64 }, { allow: ['data-race'] });
    expect([allowed.status, findingIn(allowed, 'data-race').severity]).toEqual(['ok', 'warning']);

    const slow = await onGpu(gpuLab, 'matmul', kernelCase('column-of-a-tile.cu'), { size: 384 });
    expect(codes(slow)).toEqual(expect.arrayContaining(['bank-conflicts', 'partial-replay']));
    for (const { timing, costs, warps } of [allowed, slow])
      expect([timing.kernelMs.median, costs.length, warps.length].every((n) => n > 0)).toBe(true);

    const lacking = await onGpu(gpuLab, 'fill', fillThat('asm volatile("pmevent 1;");'), {});
    expect([lacking.status, findingIn(lacking, 'unsupported').lines]).toEqual(['ok', [ADDED]]);
  });

  it('a crash gets its line', async () => {
    const gpuLab = ownLab({ NODE_OPTIONS, PRETEND_GPU: 'crash' });
    const run = await onGpu(gpuLab, 'fill', fillThat('grid[-99999] = 1;'), {});
    expect([run.status, errorsIn(run), run.findings[0].lines]).toEqual([
      'failed',
      ['out-of-bounds', 'cuda-error'],
      [ADDED],
    ]);
  });

  it('without clang, the run says that hazards were not looked for', async () => {
    const gpuLab = ownLab({ NODE_OPTIONS, ...WITHOUT_CLANG });
    const run = await onGpu(gpuLab, 'matmul', RACY, { size: 64 });
    expect([run.status, findingIn(run, 'no-clang').message]).toEqual([
      'ok',
      expect.stringMatching(/hazards were not looked for.*Install/),
    ]);
    const [onCpu] = await runOwn(gpuLab, 'matmul', RACY);
    expect([onCpu.status, onCpu.ranOn, codes(onCpu)[0]]).toEqual([
      'unavailable',
      'replay',
      'no-clang',
    ]);
  });

  it('without NVRTC, the run says how to get it, or to replay instead', async ({ skip }) => {
    const gpuLab = ownLab({ NODE_OPTIONS, ...WITHOUT_NVRTC });
    if (!(await whyNoNvrtc(gpuLab)))
      skip('NVRTC is in a usual place on this machine, so its absence was not tested.');
    const run = await onGpu(gpuLab, 'fill', template('fill'), {});
    expect([run.status, run.findings[0].message]).toEqual([
      'unavailable',
      expect.stringMatching(/NVRTC.*Install the CUDA toolkit.*choose the CPU/),
    ]);
  });
});
