/** What is missing on a machine, why, and how to get it. */
import { InputError } from '../base/errors';
import { plural } from '../base/format';
import { clangCommand } from '../base/install-commands';
import { cudaVersion, type Cuda, type Facilities, type Gpu, type Machine } from '../model/machine';
import { explain, NO_CURAND, type Unavailability } from '../model/unavailability';

const driverFor = ({ runtimeVersion }: Cuda): number => (runtimeVersion >= 13_000 ? 580 : 525);

/** Why the runtime has no device to offer. */
function whyNoDevices({ system, cuda, hasNvidiaCard, gpusFiltered }: Facilities): Unavailability {
  if (system.platform === 'darwin') return { code: 'no-gpu', reason: 'A Mac cannot run CUDA.' };
  const noCard: Unavailability = { code: 'no-gpu', reason: 'This machine has no NVIDIA card.' };
  if (cuda.driverVersion === 0 && hasNvidiaCard === false) return noCard;
  if (cuda.runtimeVersion === 0) {
    return {
      code: 'no-cuda-build',
      reason: 'This copy of Warpscope was built without CUDA.',
      remedy: 'Install the CUDA toolkit, 12.8 or later, and build it again.',
    };
  }
  const driver = `NVIDIA's driver, release ${driverFor(cuda)} or later`;
  if (cuda.driverVersion === 0) {
    const remedy = hasNvidiaCard
      ? `Install ${driver}.`
      : `If this machine has an NVIDIA card, install ${driver}.`;
    return { code: 'no-driver', reason: 'No NVIDIA driver is installed.', remedy };
  }
  if (cuda.error === 'cudaErrorInsufficientDriver') {
    return {
      code: 'driver-too-old',
      reason: `The driver serves CUDA ${cudaVersion(cuda.driverVersion)}, and this build uses ${cudaVersion(cuda.runtimeVersion)}.`,
      remedy: `Update to ${driver}.`,
    };
  }
  if (cuda.error !== '' && cuda.error !== 'cudaErrorNoDevice') {
    return {
      code: 'driver-error',
      reason: `CUDA did not start: ${cuda.error}.`,
      remedy: 'After a driver update, restart the machine.',
    };
  }
  if (!gpusFiltered) return { ...noCard, reason: 'The driver finds no NVIDIA card.' };
  return {
    code: 'gpu-hidden',
    reason: 'CUDA_VISIBLE_DEVICES hides every GPU.',
    remedy: 'Unset it, and start Warpscope again.',
  };
}

export const capabilityOf = ({ major, minor }: Gpu): number => major * 10 + minor;

/** Machine code runs on later cards of its own generation, and PTX on any later card. */
const codeFor = (gpu: Gpu, { architectures }: Cuda): number[] =>
  architectures.split(' ').flatMap((built) => {
    const sm = parseInt(built);
    const runs =
      sm <= capabilityOf(gpu) && (!built.endsWith('-real') || Math.floor(sm / 10) === gpu.major);
    return runs ? [sm] : [];
  });

export function whyNoCode(gpu: Gpu, cuda: Cuda): Unavailability | undefined {
  const card = capabilityOf(gpu);
  if (codeFor(gpu, cuda).length > 0) return undefined;
  const reason = `This build has no code for the ${gpu.name}, whose compute capability is ${gpu.major}.${gpu.minor}.`;
  if (card < 60) return { code: 'card-too-old', reason: `${reason} Warpscope needs 6.0 or later.` };
  return card < 75 && cuda.runtimeVersion >= 13_000
    ? {
        code: 'card-too-old',
        reason,
        remedy: 'CUDA 13 has dropped it: build Warpscope with CUDA 12.9.',
      }
    : { code: 'no-kernel-image', reason, remedy: 'Build Warpscope again on this machine.' };
}

/** Why no GPU can be used, if none can. */
export function whyNoGpu(facilities: Facilities): Unavailability | undefined {
  const reasons = facilities.gpus.map((gpu) => whyNoCode(gpu, facilities.cuda));
  if (reasons.length === 0) return whyNoDevices(facilities);
  return reasons.includes(undefined) ? undefined : reasons[0];
}

export const MISSING_LIBRARIES: Record<string, Unavailability> = {
  cublas: {
    code: 'no-library',
    reason: 'cuBLAS was not found.',
    remedy: 'Install the CUDA toolkit, 12 or 13, or set CUDA_HOME to where it is.',
  },
  cupti: {
    code: 'no-library',
    reason: 'CUPTI was not found, so page faults cannot be counted.',
    remedy: 'Install the CUDA toolkit, 12 or 13, or set CUDA_HOME to where it is.',
  },
  nvrtc: {
    code: 'no-library',
    reason: 'NVRTC, which compiles your own kernels for a GPU, was not found.',
    remedy:
      'Install the CUDA toolkit, 12 or 13. If it is in an unusual place, choose its folder on the Device page, or set WARPSCOPE_TOOLKIT.',
  },
  curand: NO_CURAND,
};

/** Of a library that is loaded at run time. */
export function whyNoLibrary({ libraries }: Cuda, wanted?: string): Unavailability | undefined {
  const library = libraries.find(({ name, loaded }) => name === wanted && !loaded);
  const missing = library && MISSING_LIBRARIES[library.name];
  return missing && { ...missing, ...library.passedOver };
}

export const noClangOn = (platform: string): Unavailability => ({
  code: 'no-clang',
  reason:
    'Replaying your own kernel needs clang 14 or later with its PTX target, and none was found.',
  remedy: `Install it with "${clangCommand(platform)}", and start Warpscope again. If it is in an unusual place, set WARPSCOPE_CLANG.`,
});

export const whyNoClang = ({
  clang,
  system,
}: Pick<Facilities, 'clang' | 'system'>): Unavailability | undefined =>
  clang ? undefined : noClangOn(system.platform);

/** Either compiler can tell what is wrong with a kernel. */
export const whyNoCompiler = (facilities: Facilities): Unavailability | undefined =>
  whyNoLibrary(facilities.cuda, 'nvrtc') && whyNoClang(facilities);

export function whyNoTensorCores(gpu: Gpu, cuda: Cuda): Unavailability | undefined {
  const code = 'no-tensor-cores';
  if (gpu.major < 8)
    return {
      code,
      reason: `This needs compute capability 8.0, and the ${gpu.name} has ${gpu.major}.${gpu.minor}.`,
    };
  if (codeFor(gpu, cuda).some((sm) => sm >= 80)) return undefined;
  return {
    code,
    reason: 'This build has code only for cards without tensor cores.',
    remedy: 'Build Warpscope again on this machine.',
  };
}

export function whyNoMemoryMode(gpu: Gpu, memory: unknown): Unavailability | undefined {
  if (memory !== 'managed' && memory !== 'prefetched') return undefined;
  if (!gpu.managedMemory)
    return { code: 'no-managed-memory', reason: `The ${gpu.name} has no managed memory.` };
  if (memory === 'managed' || gpu.concurrentManagedAccess) return undefined;
  return {
    code: 'no-prefetch',
    reason:
      'Prefetching needs concurrent managed access, which this GPU lacks here, as all do on Windows and in WSL.',
    remedy: 'Choose managed memory, or run on Linux itself.',
  };
}

/** Where a request's kernels go. */
export interface Target {
  machine: Machine;
  ordinal?: number;
  /** Why they are not on a GPU. It is absent when the user chose the CPU. */
  unavailability?: Unavailability;
}

/** A GPU that was asked for never falls back to the CPU. */
export function chooseTarget(facilities: Facilities, device: string): Target {
  const { system, cpu, cuda, gpus } = facilities;
  const machine = { system, cpu, cuda };
  if (device === 'cpu') return { machine };

  const [, asked] = device.split(':');
  const ordinal =
    asked === undefined ? gpus.findIndex((gpu) => !whyNoCode(gpu, cuda)) : Number(asked);
  const gpu = gpus[ordinal];
  const unavailability = gpu ? whyNoCode(gpu, cuda) : whyNoGpu(facilities);
  if (gpu && !unavailability) return { machine: { ...machine, gpu }, ordinal };
  if (device === 'auto') return { machine, unavailability };
  throw new InputError(
    unavailability
      ? `A GPU was asked for, but none can be used. ${explain(unavailability)}`
      : `There is no ${device}: this machine has ${plural(gpus.length, 'GPU')}, numbered from 0.`,
  );
}
