/** Real toolkits of CUDA 12 and 13 side by side, and NVIDIA's own calculator of occupancy. */
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { libraryVersion } from '#common/model/machine';
import { whyNoLibrary } from '#common/planning/availability';
import { occupancyOf } from '#common/planning/occupancy';
import { condaEnvironment } from '../../build/conda';
import { output } from '../support/commands';
import { ownLab } from '../support/cpu-lab';
import { compileOwn, fillThat, WITHOUT_CLANG } from '../support/kernels';
import { scratch } from '../support/lab';

const [CUDA_12, CUDA_13] = ['12.9', '13.0'].map((version) =>
  condaEnvironment('nvrtc', [`cuda-version=${version}`, 'cuda-nvrtc', 'cuda-cudart-dev']),
);
const WITH_A_GTX_1060 = {
  NODE_OPTIONS: `--import ${pathToFileURL('tests/support/pretend-gpu.mjs')}`,
  PRETEND_CARD: JSON.stringify({ name: 'GTX 1060', major: 6, minor: 1 }),
};

/** It needs the toolkit's headers, and its block tells which compiler read it. */
const TELLING = `#include <cuda_fp16.h>
${fillThat('value += __half2int_rn(__int2half_rn(row));')}
constexpr int BLOCK_X = __CUDACC_VER_MAJOR__;`;

describe('of two toolkits', () => {
  it.each([
    ['the one that the user named', CUDA_12, CUDA_13, {}, '12.9'],
    ['the one that the user named, if newer', CUDA_13, CUDA_12, {}, '13.0'],
    ['the one that knows the card, without a warning', CUDA_13, CUDA_12, WITH_A_GTX_1060, '12.9'],
  ])('%s compiles', async (_, WARPSCOPE_TOOLKIT, CUDA_HOME, card, version) => {
    const lab = ownLab({ ...WITHOUT_CLANG, ...card, WARPSCOPE_TOOLKIT, CUDA_HOME });
    expect(libraryVersion((await lab.describe()).cuda, 'nvrtc')).toBe(version);
    const { diagnostics, compiled } = await compileOwn(lab, 'fill', TELLING, { device: 'auto' });
    expect([diagnostics, compiled?.launch.BLOCK_X]).toEqual([[], parseInt(version)]);
  });

  it('with only one that has dropped the card, the app says so', async () => {
    const lab = ownLab({ ...WITH_A_GTX_1060, WARPSCOPE_TOOLKIT: CUDA_13 });
    expect(whyNoLibrary((await lab.describe()).cuda, 'nvrtc').reason).toMatch(
      /CUDA 13.0, which has dropped the GTX 1060/,
    );
  });
});

/** Compute capability, and an SM's threads, blocks and KiB of shared memory. */
const CARDS = [
  [6, 0, 2048, 32, 64],
  [6, 1, 2048, 32, 96],
  [7, 0, 2048, 32, 96],
  [7, 5, 1024, 16, 64],
  [8, 0, 2048, 32, 164],
  [8, 6, 1536, 16, 100],
  [8, 9, 1536, 24, 100],
  [9, 0, 2048, 32, 228],
  [12, 0, 1536, 24, 100],
];
const CALCULATOR = `#include <cuda_occupancy.h>
#include <cstdio>
int main() {
  cudaOccDeviceProp card;
  cudaOccFuncAttributes kernel;
  card.maxThreadsPerBlock = kernel.maxThreadsPerBlock = 1024;
  card.regsPerBlock = card.regsPerMultiprocessor = 65536;
  card.warpSize = 32, card.numSms = 1, card.sharedMemPerBlock = 49152;
  for (int threads; scanf("%d %d %d %zu %zu %d %zu %d", &card.computeMajor, &card.computeMinor,
      &card.maxThreadsPerMultiprocessor, &card.sharedMemPerMultiprocessor,
      &card.reservedSharedMemPerBlock, &kernel.numRegs, &kernel.sharedSizeBytes, &threads) == 8;) {
    card.sharedMemPerBlockOptin = card.sharedMemPerBlock;
    cudaOccDeviceState state;
    cudaOccResult result;
    if (cudaOccMaxActiveBlocksPerMultiprocessor(&result, &card, &kernel, &state, threads, 0)) return 1;
    printf("%d\\n", result.activeBlocksPerMultiprocessor);
  }
}`;

it("counts the blocks on an SM as NVIDIA's calculator does, for each architecture", async () => {
  const cases = CARDS.flatMap(([major, minor, maxThreadsPerSm, maxBlocksPerSm, sharedKib]) => {
    const gpu = {
      major,
      minor,
      maxThreadsPerSm,
      maxBlocksPerSm,
      sms: 1,
      registersPerSm: 65_536,
      sharedBytesPerSm: 1024 * sharedKib,
      reservedSharedBytesPerBlock: major < 8 ? 0 : 1024,
    };
    return [16, 40, 56, 72, 96, 168].flatMap((registers) =>
      [0, 3100, 4200, 5130, 9300, 32_800].flatMap((sharedBytes) =>
        [32, 96, 256].map((threads) => ({ gpu, registers, sharedBytes, threads })),
      ),
    );
  });
  const lines = cases.map(({ gpu, registers, sharedBytes, threads }) =>
    [
      gpu.major,
      gpu.minor,
      gpu.maxThreadsPerSm,
      gpu.sharedBytesPerSm,
      gpu.reservedSharedBytesPerBlock,
      registers,
      sharedBytes,
      threads,
    ].join(' '),
  );
  const cwd = scratch();
  writeFileSync(path.join(cwd, 'calculator.cpp'), CALCULATOR);
  writeFileSync(path.join(cwd, 'cases'), lines.join('\n'));
  const headers = path.join(CUDA_12, 'targets/x86_64-linux/include');
  await output('g++', ['-I', headers, 'calculator.cpp'], { cwd });
  const theirs = (await output('sh', ['-c', './a.out < cases'], { cwd })).split('\n');
  const ours = cases.map(
    ({ gpu, threads, ...kernel }) =>
      occupancyOf(gpu, kernel, { block: [threads, 1], grid: [1, 1] }).blocksPerSm,
  );
  expect(lines.filter((_, at) => ours[at] !== Number(theirs[at]))).toEqual([]);
});
