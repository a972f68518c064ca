/** What a test expects to run. It is settled before the run, so a variant cannot drop out unseen. */
import { builtInProblem } from '#common/model/problems/catalogue';

/** A problem that is not listed has the usual variants, and the textbook kernels of its folder. */
const ON_CPU = {
  fill: ['cpu-naive', 'cpu-tuned', 'naive', 'flat'],
  transfer: ['cpu-copy'],
  pi: ['cpu-naive', 'cpu-tuned', 'xorwow', 'naive'],
  matmul: ['cpu-naive', 'cpu-tuned', 'naive', 'tiled'],
  add: ['cpu-naive', 'cpu-tuned', 'naive'],
};
const ONLY_ON_GPU = {
  fill: ['tuned', 'library'],
  transfer: ['naive', 'pinned', 'tuned'],
  pi: ['tuned', 'library'],
  matmul: ['tuned', 'mma', 'tensor', 'library'],
  add: ['tuned', 'library'],
  stencil: ['tuned'],
};

const said = new Set();

function leftOut(variants, reason) {
  if (!said.has(reason)) console.warn(`Not tested: ${variants.join(' and ')}. ${reason}`);
  said.add(reason);
  return variants;
}

export const hasTensorCores = async (lab) => (await lab.describe()).gpus[0].major >= 8;

async function lackedBy(lab) {
  if (lab.device !== 'gpu' || (await hasTensorCores(lab))) return [];
  return leftOut(['mma', 'tensor'], 'The card is too old.');
}

/** Of the variants that are `wanted`, or of all, those that the lab's device must be able to run. */
export async function expectedVariants(lab, experiment, wanted = undefined) {
  const textbook = builtInProblem(experiment).textbookKernels.map(({ name }) => name);
  const all = [
    ...(ON_CPU[experiment] ?? ['cpu-naive', 'cpu-tuned', ...textbook]),
    ...(lab.device === 'gpu' ? (ONLY_ON_GPU[experiment] ?? ['tuned', 'library']) : []),
  ];
  const lacked = await lackedBy(lab);
  return all.filter((name) => !lacked.includes(name) && (wanted?.includes(name) ?? true));
}
