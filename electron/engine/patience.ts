/** A user's own kernel may never end, and nothing but the end of this process can stop it. */
import { duration } from '#common/format';
import type { Addon, Fault } from './addon';

const LEAST_PATIENCE_MS = 2000;
/** Allows for the copies around the kernel, in the passes that have them. */
const COPYING_MS = 60_000;

function within<Result>(ms: number, job: Promise<Result>): Promise<Result> {
  const fault: Fault = {
    fault: 'timeout',
    sticky: true,
    message: `The kernel was still running after ${duration(ms, 'round')}`,
  };
  let timer: NodeJS.Timeout;
  const expiry = new Promise<never>((_, reject) => (timer = setTimeout(reject, ms, fault)));
  return Promise.race([job, expiry]).finally(() => clearTimeout(timer));
}

/** The same addon, but its passes fail when they outlast the budget. */
export function impatient(addon: Addon, budgetSeconds: number): Addon {
  const ms = Math.max(LEAST_PATIENCE_MS, 1000 * budgetSeconds);
  return {
    ...addon,
    work: (...args) => within(ms, addon.work(...args)),
    sampleUnsynchronised: (...args) => within(2 * ms, addon.sampleUnsynchronised(...args)),
    sampleKernel: (...args) => within(ms + COPYING_MS, addon.sampleKernel(...args)),
    sampleEndToEnd: (...args) => within(ms + COPYING_MS, addon.sampleEndToEnd(...args)),
    profile: (...args) => within(10 * (ms + COPYING_MS), addon.profile(...args)),
  };
}
