/** How one request is shared out among several Slurm jobs. */
import { groupBy, range } from '../base/collections';
import { machineName, type Machine } from '../model/machine';
import type { Run } from '../model/run';

/** Jobs start at different times, so one that starts early should find more than its part to do. */
const SHARES_FOR_EACH_JOB = 4;

/** The runs at one point of a sweep stay together, so that each speedup comes from one machine. */
export function sharesOf(runs: Run[], pending: number[], jobs: number): number[][] {
  const points = [...groupBy(pending, (index) => String(runs[index]?.at)).values()];
  const count = Math.min(points.length, jobs * SHARES_FOR_EACH_JOB);
  // Neighbouring points cost about the same, so they are dealt out like cards.
  return range(count).map((share) => points.filter((_, at) => at % count === share).flat());
}

/** A snapshot names one machine. This says why `other` may add nothing to these runs, if it may not. */
export function whyNotAlike(first: Machine, other: Machine, runs: Run[]): string | undefined {
  const gpuOf = ({ gpu }: Machine) => [gpu?.name, gpu?.sms, gpu?.memoryBusBits].join();
  const cpuOf = ({ cpu }: Machine) => [cpu.name, cpu.threads, cpu.simd].join();
  if (gpuOf(first) !== gpuOf(other))
    return `Slurm gave another kind of GPU (${machineName(other)} after ${machineName(first)}), and times from two kinds are never ranked as one. Ask for one kind, as in --gres=gpu:a100:1.`;
  if (cpuOf(first) !== cpuOf(other) && runs.some(({ ranOn }) => ranOn === 'cpu'))
    return "Slurm gave another kind of CPU, and times from two kinds are never ranked as one. Ask for one kind of machine with srun's --constraint, or leave out the CPU's variants.";
  return undefined;
}
