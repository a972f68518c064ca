import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { facilitiesWith } from '../../../tests/support/fixtures';
import { defaultRequest, readRequest } from '../model/request';
import { chooseTarget, whyNoGpu } from './availability';
import { explain } from '../model/unavailability';
import { isCheap } from './effort';
import { autoGrid, coverageOf } from '../model/geometry';
import { launchRefusals, launchWarnings } from './launch-findings';
import { occupancyOf } from './occupancy';
import { planRequest } from './plan';

const side = (max) => fc.integer({ min: 1, max });
const pair = (max) => fc.tuple(side(max), side(max));

describe('a launch', () => {
  it('misses and wastes what counting thread by thread says', () => {
    fc.assert(
      fc.property(pair(12), pair(5), pair(4), ([rows, cols], block, grid) => {
        let busy = 0;
        for (let y = 0; y < block[1] * grid[1]; y++)
          for (let x = 0; x < block[0] * grid[0]; x++) busy += Number(y < rows && x < cols);
        const { missed, surplus, threads } = coverageOf(
          { kind: 'matrix', rows, cols },
          { block, grid },
        );
        expect([missed, surplus]).toEqual([rows * cols - busy, threads - busy]);
      }),
    );
  });

  it('has no error left once each fix has been applied', () => {
    fc.assert(
      fc.property(
        pair(5000),
        pair(2000),
        pair(100_000),
        fc.boolean(),
        ([rows, cols], block, grid, guard) => {
          const domain = { kind: 'matrix', rows, cols };
          const errorsOf = (params) => {
            const launch = {
              block: params.block,
              grid: params.grid === 'auto' ? autoGrid(domain, params.block) : params.grid,
            };
            const given = { domain, params, launch };
            return [...launchRefusals(given), ...launchWarnings(given)].filter(
              ({ severity }) => severity === 'error',
            );
          };
          let params = { block, grid, guard };
          for (let click = 0; click < 3; click++)
            params = { ...params, ...errorsOf(params)[0]?.fix.params };
          expect(errorsOf(params)).toEqual([]);
        },
      ),
    );
  });

  const adviceOn = ([rows, cols], block, more = {}, guard = true) => {
    const domain = { kind: 'matrix', rows, cols };
    const launch = { block, grid: autoGrid(domain, block) };
    const params = { block, grid: 'auto', guard };
    const warps = Math.ceil((block[0] * block[1]) / 32) * launch.grid[0] * launch.grid[1];
    return { warps, findings: launchWarnings({ domain, params, launch, ...more }) };
  };

  it('is advised only of a block that cures the complaint, adds none, and takes no more warps', () => {
    let offers = 0;
    fc.assert(
      fc.property(pair(400), pair(32), fc.boolean(), (size, block, guard) => {
        const onGpu = { gpu: { sms: 132 } };
        const before = adviceOn(size, block, onGpu, guard);
        for (const { code, fix } of before.findings.filter(({ severity }) => severity === 'note')) {
          if (!fix) continue;
          offers++;
          const after = adviceOn(size, fix.params.block, onGpu, guard);
          const left = after.findings.filter(
            (each) => each.code === code || each.severity === 'error',
          );
          expect(left).toEqual([]);
          expect(after.warps).toBeLessThanOrEqual(before.warps);
        }
      }),
      { numRuns: 500 },
    );
    expect(offers).toBeGreaterThan(20);
  });

  it('is offered whole warps where they save some, and never for a kernel of the user', () => {
    const offered = (size, more) => adviceOn(size, [10, 10], more).findings[0].fix?.label;
    expect([
      offered([10, 10]),
      offered([1000, 1000]),
      offered([1000, 1000], { isOwn: true }),
    ]).toEqual([undefined, 'Use 16×10', undefined]);
  });

  it("offers no fix for a block that the kernel's own source sets", () => {
    const domain = { kind: 'matrix', rows: 8, cols: 8 };
    const launch = { block: [64, 64], grid: [1, 1] };
    const refusal = (ownsBlock) =>
      launchRefusals({ domain, launch, params: launch, isOwn: true, ownsBlock })[0];
    expect([refusal(false).fix.label, refusal(true).fix]).toEqual(['Use 64×16', undefined]);
    expect(refusal(true).message).toMatch(/BLOCK_X/);
  });

  it.each([
    [16, 0, 256, 8, 'threads'],
    [16, 0, 32, 32, 'blocks'],
    [72, 0, 256, 3, 'registers'],
    [16, 49_152, 128, 4, 'shared memory'],
  ])(
    'of %i registers, %i shared bytes and %i threads fits %i times on an H100 SM',
    (registers, sharedBytes, threads, blocksPerSm, limit) => {
      const [gpu] = facilitiesWith().gpus;
      expect(
        occupancyOf(gpu, { registers, sharedBytes }, { block: [threads, 1], grid: [1, 1] }),
      ).toMatchObject({ blocksPerSm, limit });
    },
  );
});

describe('a machine that cannot use a GPU', () => {
  const bare = { gpus: [], cuda: { driverVersion: 0 } };
  it.each([
    ['no-gpu', { ...bare, hasNvidiaCard: false }, /^This machine has no NVIDIA card.$/],
    ['no-gpu', { ...bare, system: { platform: 'darwin' } }, /^A Mac cannot run CUDA.$/],
    ['no-driver', { ...bare, hasNvidiaCard: true }, /Install NVIDIA's driver, release \d+/],
    [
      'driver-too-old',
      { gpus: [], cuda: { driverVersion: 11_080, error: 'cudaErrorInsufficientDriver' } },
      /serves CUDA 11.8.*Update/,
    ],
    ['card-too-old', { gpus: [{ major: 5, minor: 2 }] }, /needs 6.0 or later/],
    [
      'card-too-old',
      { gpus: [{ major: 6, minor: 1 }], cuda: { runtimeVersion: 13_000, architectures: '75' } },
      /with CUDA 12.9/,
    ],
    [
      'no-kernel-image',
      { gpus: [{ major: 9, minor: 0 }], cuda: { architectures: '86-real' } },
      /Build Warpscope again/,
    ],
    ['no-cuda-build', { gpus: [], cuda: { runtimeVersion: 0 } }, /Install the CUDA toolkit/],
    ['gpu-hidden', { gpus: [], gpusFiltered: true }, /CUDA_VISIBLE_DEVICES/],
  ])('says %s, and falls back only if it may', (code, changes, message) => {
    const facilities = facilitiesWith(changes);
    expect(whyNoGpu(facilities).code).toBe(code);
    expect(explain(whyNoGpu(facilities))).toMatch(message);
    expect(chooseTarget(facilities, 'auto').machine.gpu).toBeUndefined();
    expect(() => chooseTarget(facilities, 'gpu')).toThrow(/A GPU was asked for/);
  });
});

it('chooses among several GPUs', () => {
  const facilities = facilitiesWith({
    gpus: [{ major: 5 }, { name: 'second' }, { name: 'third' }],
  });
  expect(
    ['auto', 'gpu:2'].map((device) => chooseTarget(facilities, device).machine.gpu.name),
  ).toEqual(['second', 'third']);
  expect(() => chooseTarget(facilities, 'gpu:3')).toThrow(/has 3 GPUs/);
});

it('has no prefetch without concurrent managed access, and says why', async () => {
  const sweep = [{ name: 'memory', values: ['managed', 'prefetched'] }];
  const plans = await planRequest(readRequest({ experiment: 'add', sweep }), {
    variants: [],
    compile: async () => ({ diagnostics: [], compiled: { launch: {} } }),
    target: chooseTarget(facilitiesWith({ gpus: [{ concurrentManagedAccess: false }] }), 'gpu'),
    freeMemory: { host: 1e9, gpu: 1e9 },
    inspect: () => ({ footprint: { host: 1, pinned: 0, device: 0, managed: 1 } }),
    kernelOf: async () => undefined,
  });
  expect(plans.map(({ run }) => run.status)).toEqual(['pending', 'unavailable']);
  expect(plans[1].run.findings[0].message).toMatch(/Windows and in WSL/);
});

it('reruns by itself only what is cheap', () => {
  expect(isCheap(defaultRequest('fill'))).toBe(true);
  expect(isCheap(readRequest({ experiment: 'fill', params: { grid: '60000x60000' } }))).toBe(false);
  expect(isCheap(defaultRequest('matmul'))).toBe(false);
  expect(isCheap(defaultRequest('matmul'), { effort: 2 ** 31, ms: 500 })).toBe(true);
});
