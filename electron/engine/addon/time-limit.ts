/** A user's own kernel may never end, and nothing but the end of this process can stop it. */
import { duration } from '#common/base/format';
import type { Pace } from '#common/measuring/pacing';
import type { Addon, Fault, Handle } from './addon';

const LEAST_LIMIT_MS = 2000;
/** Allows for the copies around the kernel, in the passes that have them. */
const COPYING_MS = 60_000;

/** The same addon, but its passes fail when they outlast the budget. */
export function withTimeLimit(addon: Addon, budgetSeconds: number): Addon {
  const limited =
    <Rest extends unknown[], Result>(
      ms: number,
      pass: (run: Handle, ...rest: Rest) => Promise<Result>,
    ) =>
    async (run: Handle, ...rest: Rest): Promise<Result> => {
      // Jobs run in order, so the pass starts when the one queued just before it has answered.
      const [started, done] = [addon.units(run), pass(run, ...rest)];
      const message = `The kernel was still running after ${duration(ms, 'round')}`;
      const fault: Fault = { fault: 'timeout', sticky: true, message };
      let timer: NodeJS.Timeout | undefined;
      const expiry = new Promise<never>((_, reject) => {
        started.then(() => (timer = setTimeout(reject, ms, fault)), reject);
      });
      return Promise.race([done, expiry]).finally(() => clearTimeout(timer));
    };

  const ms = Math.max(LEAST_LIMIT_MS, 1000 * budgetSeconds);
  return {
    ...addon,
    work: limited(ms, addon.work.bind(addon)),
    workEndToEnd: limited(ms + COPYING_MS, (run, pace: Pace) => addon.workEndToEnd(run, pace)),
    sampleUnsynchronised: limited(2 * ms, addon.sampleUnsynchronised.bind(addon)),
    sampleKernel: limited(ms + COPYING_MS, addon.sampleKernel.bind(addon)),
    sampleEndToEnd: limited(ms + COPYING_MS, addon.sampleEndToEnd.bind(addon)),
    writers: limited(ms + COPYING_MS, addon.writers.bind(addon)),
    blockTimes: limited(ms + COPYING_MS, addon.blockTimes.bind(addon)),
    keepPicture: limited(ms + COPYING_MS, addon.keepPicture.bind(addon)),
    profile: limited(10 * (ms + COPYING_MS), addon.profile.bind(addon)),
  };
}
