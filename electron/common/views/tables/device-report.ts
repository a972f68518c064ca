/** What this machine has and can do, for the Device page and `warpscope devices`. */
import { bytes, count, plural, prefixed } from '../../base/format';
import {
  arithmeticCeiling,
  cudaVersion,
  memoryCeiling,
  type Facilities,
  type Gpu,
  libraryVersion,
} from '../../model/machine';
import {
  whyNoClang,
  whyNoCode,
  whyNoGpu,
  whyNoMemoryMode,
  MISSING_LIBRARIES,
  whyNoTensorCores,
  whyNoLibrary,
} from '../../planning/availability';
import { explain, type Unavailability } from '../../model/unavailability';

export interface Section {
  heading: string;
  facts: [label: string, value: string][];
}

export interface Capability {
  name: string;
  available: boolean;
  /** What it gives, or why it is missing and how to get it. */
  detail: string;
}

const gpuSection = (gpu: Gpu, ordinal: number): Section => ({
  heading: `gpu:${ordinal} · ${gpu.name}`,
  facts: [
    ['Compute capability', `${gpu.major}.${gpu.minor}`],
    ['SMs', `${gpu.sms} at ${count(gpu.clockKHz / 1000)} MHz`],
    ['Memory', `${bytes(gpu.memoryBytes)}, with ${bytes(gpu.l2Bytes)} of L2 cache`],
    ['Memory ceiling', prefixed(memoryCeiling(gpu), 'B/s')],
    ['FP32 ceiling', prefixed(arithmeticCeiling(gpu), 'FLOP/s')],
    ['Largest block', plural(gpu.maxThreadsPerBlock, 'thread')],
    ['Largest grid', `${gpu.maxGrid.map(count).join(' × ')} blocks`],
    ['An SM holds', `${count(gpu.maxThreadsPerSm)} threads in up to ${gpu.maxBlocksPerSm} blocks`],
    [
      'An SM has',
      `${count(gpu.registersPerSm)} registers, ${bytes(gpu.sharedBytesPerSm)} of shared memory`,
    ],
    ['Display watchdog', gpu.watchdog ? 'on' : 'off'],
  ],
});

export function deviceSections({ gpus, cpu, system, cuda }: Facilities): Section[] {
  const architectures = cuda.architectures.split(' ').map((built) => `sm_${parseInt(built)}`);
  return [
    ...gpus.map(gpuSection),
    {
      heading: `cpu · ${cpu.name}`,
      facts: [
        ['Threads', count(cpu.threads)],
        ['Vector instructions', cpu.simd],
        ['Memory', bytes(system.memoryBytes)],
        ['System', `${system.platform} ${system.arch}`],
      ],
    },
    {
      heading: 'CUDA',
      facts: [
        [
          'Driver',
          cuda.driverVersion
            ? `${cuda.driverRelease || 'installed'}, serving CUDA ${cudaVersion(cuda.driverVersion)}`
            : 'none',
        ],
        [
          'This build',
          cuda.runtimeVersion
            ? `CUDA ${cudaVersion(cuda.runtimeVersion)}, for ${architectures.join(', ')}`
            : 'without CUDA',
        ],
      ],
    },
  ];
}

export function capabilitiesOf(facilities: Facilities): Capability[] {
  const { gpus, cuda, variants } = facilities;
  const gpu = gpus.find((each) => !whyNoCode(each, cuda));
  const noGpu: Unavailability | undefined = gpu
    ? undefined
    : { code: 'no-gpu', reason: 'It needs a GPU.' };
  const library = (name: string) => libraryVersion(cuda, name);
  const capability = (
    name: string,
    unavailability: Unavailability | undefined,
    gives: string,
  ): Capability => ({
    name,
    available: !unavailability,
    detail: unavailability ? explain(unavailability) : gives,
  });
  const optional = (name: string, key: string, gives: string) =>
    capability(name, noGpu ?? whyNoLibrary(cuda, key), `${gives} Version ${library(key)}.`);
  // Nothing else leaves a variant out of a build that has CUDA.
  const hasCurand = variants.every(({ built }) => built);

  return [
    capability('CPU variants', undefined, 'They run and are timed.'),
    capability(
      'Replay',
      undefined,
      'The CPU can run the textbook kernels, for their output, their mistakes and their costs.',
    ),
    capability('GPU kernels', whyNoGpu(facilities), `They run and are timed on the ${gpu?.name}.`),
    capability(
      'Tensor cores',
      noGpu ?? (gpu && whyNoTensorCores(gpu, cuda)),
      "Matmul's tensor and mma variants run.",
    ),
    optional('cuBLAS', 'cublas', 'The yardstick for matmul and for adding floats.'),
    capability(
      'cuRAND',
      hasCurand ? undefined : MISSING_LIBRARIES.curand,
      "Pi's xorwow and library variants are built in.",
    ),
    capability(
      'Managed memory',
      noGpu ?? (gpu && whyNoMemoryMode(gpu, 'managed')),
      'Pages move between host and device by themselves.',
    ),
    capability(
      'Prefetching',
      noGpu ?? (gpu && whyNoMemoryMode(gpu, 'prefetched')),
      'Managed pages can be moved ahead of a kernel.',
    ),
    capability(
      'Your own kernels on a GPU',
      whyNoLibrary(cuda, 'nvrtc'),
      `NVRTC ${library('nvrtc')} compiles them${gpu ? '' : ', and a GPU would run them'}.`,
    ),
    capability(
      'Replay of your own kernels',
      whyNoClang(facilities),
      `clang ${facilities.clang?.version} compiles them for the emulator, which finds their mistakes without a GPU.`,
    ),
    optional('CUPTI', 'cupti', 'Counts page faults and migrated bytes.'),
  ];
}
