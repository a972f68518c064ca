/** How far the same run's time moves from one process to the next. */
import { problemOf } from '../model/problems/catalogue';
import type { Clock, TimedRun } from '../model/run';

/**
 * Between two recordings on H100 hosts, kernels agreed to 1%, end-to-end times to 26%, and CPU runs
 * to 47%, or less well when they took only nanoseconds.
 */
const ON_DEVICE = { share: 0.05, ms: 0.0005 };
const ON_HOST = { share: 0.5, ms: 0.0001 };

/** The ratio of times that a second process may show with nothing changed. */
export function driftOf(run: TimedRun, clock: Clock): number {
  // Copies and page faults cross the bus, and so depend on the host.
  const crossesBus =
    clock === 'endToEndMs' ||
    run.params.memory === 'managed' ||
    problemOf(run).views.includes('bandwidth');
  const { share, ms } = run.ranOn === 'gpu' && !crossesBus ? ON_DEVICE : ON_HOST;
  return 1 + share + ms / run.timing[clock].median;
}
