import { problemOf } from '../model/problems/catalogue';
import { itemsIn } from '../model/problems/problem';
import { arithmeticCeiling, memoryCeiling, type Gpu } from '../model/machine';
import type { TimedRun } from '../model/run';
import type { Request } from '../model/request-schema';

export interface MeasuredRate {
  perSecond: number;
  unit: string;
  /** Of the device's ceiling, where the experiment has one and the run was on that device. */
  share?: number;
}

export function rateOf(run: TimedRun, gpu: Gpu | undefined): MeasuredRate {
  const problem = problemOf(run);
  const { unit, of, ceiling } = problem.rate;
  const amount =
    of === 'items' ? itemsIn(problem.domain(run.params)) : problem.work(run.params)[of];
  const perSecond = amount / (run.timing.kernelMs.median / 1000);
  const most =
    gpu && ceiling && run.ranOn === 'gpu'
      ? (ceiling === 'memory' ? memoryCeiling : arithmeticCeiling)(gpu)
      : 0;
  return { perSecond, unit, ...(most > 0 && { share: perSecond / most }) };
}

/** In bytes, and in operations. A GPU gets through so little in well under the time of a launch. */
const LEAST_WORK_TO_RATE = 2 ** 16;

/** Its times are then those of starting the work, so a rate, a speedup or advice on speed says nothing. */
export function isTooSmallToRate(request: Request): boolean {
  const { bytes, operations } = problemOf(request).work(request.params);
  return !request.sweep && Math.max(bytes, operations) < LEAST_WORK_TO_RATE;
}
