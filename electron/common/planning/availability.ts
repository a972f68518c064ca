/** What is missing on a machine, why, and how to get it. */
import { InputError } from '../errors';
import { plural } from '../format';
import { cudaVersion, type Cuda, type Facilities, type Gpu, type Machine } from '../machine';

export interface Lack {
  code: string;
  reason: string;
  remedy?: string;
}

export const explain = ({ reason, remedy }: Lack): string =>
  remedy ? `${reason} ${remedy}` : reason;

const driverFor = ({ runtimeVersion }: Cuda): number => (runtimeVersion >= 13_000 ? 580 : 525);

/** Why the runtime has no device to offer. */
function lackOfDevices({ system, cuda, hasNvidiaCard, gpusFiltered }: Facilities): Lack {
  if (system.platform === 'darwin') return { code: 'no-gpu', reason: 'A Mac cannot run CUDA.' };
  const noCard = { code: 'no-gpu', reason: 'This machine has no NVIDIA card.' };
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

const capabilityOf = ({ major, minor }: Gpu): number => major * 10 + minor;

/** Machine code runs on later cards of its own generation, and PTX on any later card. */
const codeFor = (gpu: Gpu, { architectures }: Cuda): number[] =>
  architectures.split(' ').flatMap((built) => {
    const sm = parseInt(built);
    const runs =
      sm <= capabilityOf(gpu) && (!built.endsWith('-real') || Math.floor(sm / 10) === gpu.major);
    return runs ? [sm] : [];
  });

export function lackOfCode(gpu: Gpu, cuda: Cuda): Lack | undefined {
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
export function lackOfGpu(facilities: Facilities): Lack | undefined {
  const lacks = facilities.gpus.map((gpu) => lackOfCode(gpu, facilities.cuda));
  if (lacks.length === 0) return lackOfDevices(facilities);
  return lacks.includes(undefined) ? undefined : lacks[0];
}

export const LIBRARY_LACKS: Record<string, Lack> = {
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
  curand: {
    code: 'no-library',
    reason: "This copy of Warpscope was built without cuRAND's headers.",
    remedy: 'Install the whole CUDA toolkit, and build it again.',
  },
};

/** Of a library that is loaded at run time. */
export const lackOfLibrary = ({ libraries }: Cuda, wanted?: string): Lack | undefined =>
  libraries.some(({ name, loaded }) => name === wanted && !loaded)
    ? LIBRARY_LACKS[wanted ?? '']
    : undefined;

const CLANG_COMMANDS: Record<string, string> = {
  darwin: 'brew install llvm',
  win32: 'winget install LLVM.LLVM',
};

/** The one command that installs clang on this system. */
export const clangCommand = ({ platform }: { platform: string }): string =>
  CLANG_COMMANDS[platform] ?? 'sudo apt install clang';

export const noClangOn = (platform: string): Lack => ({
  code: 'no-clang',
  reason:
    'Replaying your own kernel needs clang 14 or later with its PTX target, and none was found.',
  remedy: `Install it with "${clangCommand({ platform })}", and start Warpscope again. If it is in an unusual place, set WARPSCOPE_CLANG.`,
});

export const lackOfClang = ({
  clang,
  system,
}: Pick<Facilities, 'clang' | 'system'>): Lack | undefined =>
  clang ? undefined : noClangOn(system.platform);

/** Either compiler can tell what is wrong with a kernel. */
export const lackOfCompiler = (facilities: Facilities): Lack | undefined =>
  lackOfLibrary(facilities.cuda, 'nvrtc') && lackOfClang(facilities);

export function lackOfTensorCores(gpu: Gpu, cuda: Cuda): Lack | undefined {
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

export function lackOfMemoryMode(gpu: Gpu, memory: unknown): Lack | undefined {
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
  lack?: Lack;
}

/** A GPU that was asked for never falls back to the CPU. */
export function chooseTarget(facilities: Facilities, device: string): Target {
  const { system, cpu, cuda, gpus } = facilities;
  const machine = { system, cpu, cuda };
  if (device === 'cpu') return { machine };

  const [, asked] = device.split(':');
  const ordinal =
    asked === undefined ? gpus.findIndex((gpu) => !lackOfCode(gpu, cuda)) : Number(asked);
  const gpu = gpus[ordinal];
  const lack = gpu ? lackOfCode(gpu, cuda) : lackOfGpu(facilities);
  if (gpu && !lack) return { machine: { ...machine, gpu }, ordinal };
  if (device === 'auto') return { machine, lack };
  throw new InputError(
    lack
      ? `A GPU was asked for, but none can be used. ${explain(lack)}`
      : `There is no ${device}: this machine has ${plural(gpus.length, 'GPU')}, numbered from 0.`,
  );
}
