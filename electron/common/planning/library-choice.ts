/** Which of the installed copies of NVIDIA's libraries can serve this driver and these cards. */
import { cudaVersion, type Cuda, type Gpu } from '../model/machine';
import { capabilityOf, whyNoCode } from './availability';

export const LIBRARY_TITLES = { nvrtc: 'NVRTC', cublas: 'cuBLAS', cupti: 'CUPTI' };
export type LibraryName = keyof typeof LIBRARY_TITLES;

/** The CUDA that a library came with. Its file's name may give only the major version. */
export interface Release {
  major: number;
  minor?: number;
}

/** From each compute capability on, the first CUDA that knows it, as 1000 × major + 10 × minor. */
const FIRST_RELEASES = [
  [121, 12_090],
  [120, 12_080],
  [110, 13_000],
  [103, 12_090],
  [100, 12_080],
] as const;
const OLDEST_CARD_OF_CUDA_13 = 75;

/** The cards that runs may go to, the usual one first. */
const usable = (gpus: Gpu[], cuda: Cuda): Gpu[] => gpus.filter((gpu) => !whyNoCode(gpu, cuda));

function whyNotFor(
  { major, minor = 99 }: Release,
  cuda: Cuda,
  gpu: Gpu,
): { why: string; remedy: string } | undefined {
  const card = capabilityOf(gpu);
  if (major >= 13 && card < OLDEST_CARD_OF_CUDA_13)
    return {
      why: `which has dropped the ${gpu.name}`,
      remedy: 'Install the CUDA toolkit 12.9 beside it.',
    };
  if (major > Math.floor(cuda.driverVersion / 1000)) {
    return {
      why: `and the driver serves only CUDA ${cudaVersion(cuda.driverVersion)}`,
      remedy: 'Update the driver, or install the CUDA toolkit 12.9 beside it.',
    };
  }
  const [, first = 0] = FIRST_RELEASES.find(([from]) => card >= from) ?? [];
  if (1000 * major + 10 * minor >= first) return undefined;
  return {
    why: `which is older than the ${gpu.name}`,
    remedy: `Install the CUDA toolkit ${cudaVersion(first)} or later.`,
  };
}

/**
 * `copies` come in the user's order of preference. Those to try serve the usual card, and come first
 * if they serve the others too. Without a card any will do.
 */
export function chooseCopies<Copy extends Release>(
  name: LibraryName,
  copies: Copy[],
  cuda: Cuda,
  gpus: Gpu[],
): { toTry: Copy[]; passedOver?: { reason: string; remedy: string } } {
  const [usual, ...others] = usable(gpus, cuda);
  if (!usual) return { toTry: copies };
  const unserved = (copy: Copy) => others.filter((gpu) => whyNotFor(copy, cuda, gpu)).length;
  const toTry = copies
    .filter((copy) => !whyNotFor(copy, cuda, usual))
    .sort((a, b) => unserved(a) - unserved(b));
  const [passedOver] = copies.flatMap((copy) => {
    const unfit = whyNotFor(copy, cuda, usual);
    const release = [copy.major, copy.minor].filter((part) => part !== undefined).join('.');
    const start = `The ${LIBRARY_TITLES[name]} that was found is from CUDA ${release}`;
    return unfit ? [{ reason: `${start}, ${unfit.why}.`, remedy: unfit.remedy }] : [];
  });
  return { toTry, passedOver };
}
