/** Whether a `solve` builds, and fits. It chooses its own launches, so nothing is said of those. */
import { bytes } from '../base/format';
import { problemOf } from '../model/problems/catalogue';
import { bytesIn } from '../model/problems/layout';
import type { Finding, Run, Spec } from '../model/run';
import { outOfMemory, type Footprint } from './memory';
import { UNTRUSTED } from './plain-kernel';
import type { Outcome, Planner } from './planner';

/** Each passes through one JavaScript array, and Electron allows those less than 2 GiB. */
const MOST_ARRAY_BYTES = 2 ** 30;
/** The problem's arrays, the program's, and those on their way between. */
const COPIES = 4;

const TOO_LARGE: Finding = {
  code: 'out-of-memory',
  severity: 'error',
  message: `An array that is handed to solve may have ${bytes(MOST_ARRAY_BYTES, 'round')}. Use a smaller size.`,
};

export async function planSolution(
  spec: Spec,
  data: Footprint,
  planner: Planner,
): Promise<{ run: Run; footprint: Footprint; isSolution: true }> {
  const problem = problemOf(spec);
  const footprint = { ...data, host: COPIES * data.host };
  const planned = (outcome: Outcome) => ({
    run: { ...spec, ...outcome },
    footprint,
    isSolution: true as const,
  });
  if (!planner.trusted) return planned({ status: 'skipped', findings: [UNTRUSTED] });
  const isTooLarge = problem
    .layout(spec.params)
    .arrays.some((array) => bytesIn([array]) > MOST_ARRAY_BYTES);
  const refusal = isTooLarge
    ? TOO_LARGE
    : outOfMemory(problem, spec.params, footprint, planner.freeMemory);
  return planned(
    refusal ? { status: 'refused', findings: [refusal] } : await planner.buildSolution(spec),
  );
}
