/** Working a run's answer out again. */
import { messageOf } from '../errors';
import { experimentNamed } from '../experiments';
import type { Snapshot } from '../files/snapshot';
import type { Variant } from '../machine';
import type { Job } from '../protocol/engine';
import { matrixResult, tallyResult, type Run } from '../run';
import { near } from './consistency';

/** Generating larger inputs would itself take too long. */
const MOST_BYTES = 2 ** 32;

export interface Checker {
  variants: Variant[];
  budgetSeconds: number;
  run: (job: Job) => Promise<Snapshot>;
}

export function disagreement(run: Run, right: Run): string | undefined {
  const [hits, rightHits] = [tallyResult(run)?.hits, tallyResult(right)?.hits];
  if (hits !== rightHits) return `it claims ${hits} hits, and the right count is ${rightHits}`;
  const [ours, theirs] = [matrixResult(right), matrixResult(run)];
  if (!ours || !theirs) return undefined;
  const stated = (ours.relativeError ?? 0) + (theirs.relativeError ?? 0);
  const tolerance = experimentNamed(run.experiment).checksumTolerance?.(run.params, stated);
  const agrees =
    tolerance === undefined
      ? near(ours.checksum, theirs.checksum, Number.isSafeInteger(ours.checksum) ? 0 : 1e-12)
      : Math.abs(ours.checksum - theirs.checksum) <= tolerance;
  return agrees
    ? undefined
    : `it claims the checksum ${theirs.checksum}, and the right one is ${ours.checksum}`;
}

/** The right answer from this machine's CPU, or why there is none. Each is worked out only once. */
export function recomputer({
  variants,
  budgetSeconds,
  run: runJob,
}: Checker): (run: Run) => Promise<Run | string> {
  const known = new Map<string, Promise<Run | string>>();
  async function recompute(job: Job): Promise<Run | string> {
    const [run] = (await runJob(job)).runs;
    if (run?.status === 'skipped') return 'it would take too long';
    return run?.status === 'ok' ? run : (run?.findings[0]?.message ?? 'it was interrupted');
  }
  return async ({ experiment: name, variant: variantName, params: all }) => {
    const experiment = experimentNamed(name);
    if (experiment.work(all).bytes > MOST_BYTES) return 'it would take too long';
    const own = variants.filter((each) => each.experiment === name);
    const variant =
      own.find((each) => each.name === variantName && each.ownStream) ??
      own.findLast(({ kind }) => kind === 'cpu');
    const params = Object.fromEntries(
      Object.entries(all).filter(([key]) => experiment.params[key]?.scope === 'data'),
    );
    // As a sweep of one point, even a replay keeps to the budget.
    const [first = ''] = experiment.sizeParams;
    const sweep = [{ name: first, values: [Number(all[first])] }];
    const job = {
      request: { experiment: name, params, variants: [variant?.name ?? ''], sweep },
      options: { device: 'cpu', budgetSeconds, untimed: true },
    };
    const key = JSON.stringify(job);
    const answer = known.get(key) ?? recompute(job).catch(messageOf);
    known.set(key, answer);
    return answer;
  };
}
