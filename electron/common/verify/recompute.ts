/** Working answers out again on this CPU, within limits that no file can lift. */
import { clamp } from '../base/collections';
import { messageOf } from '../base/errors';
import { problemOf } from '../model/problems/catalogue';
import type { Snapshot } from '../files/snapshot';
import { bytes } from '../base/format';
import type { Machine, Variant } from '../model/machine';
import type { Params } from '../base/params/param';
import type { Job } from '../model/request-schema';
import type { Run } from '../model/run';
import { variantsOf } from '../model/variants';
import { stopsForCurves } from '../judging/results/tally/curve';
import { LRUCache } from 'lru-cache';
import { dataParamsOf } from '../model/problems/expected-outputs';

/** The engine finds out how long a run takes only once it has its inputs. These are known before. */
const OPERATIONS_A_SECOND = 1e11;
const mostBytes = (budgetSeconds: number): number => 2 ** 30 * clamp(budgetSeconds / 10, 1, 4);
/** A class hands in the same few requests. An answer with its heatmap may take a megabyte. */
const MOST_REMEMBERED = 64;

const TOO_LONG = 'it would take too long';

export interface Checker {
  variants: Variant[];
  /** For one answer. */
  budgetSeconds: number;
  run: (job: Job, signal: AbortSignal) => Promise<Snapshot>;
  /** The recordings of an experiment that come with Warpscope. */
  recordings?: (experiment: string) => Promise<Snapshot[]>;
}

export interface Answer {
  run: Run;
  machine: Machine;
}

export const dataOf = (run: Run): Params => dataParamsOf(problemOf(run), run.params);

/** The quickest variant that gives this run's answer on a CPU. */
export function referenceFor(run: Run, all: Variant[]): Variant | undefined {
  const own = variantsOf(run, all);
  return (
    own.find(({ name, ownStream }) => name === run.variant && ownStream) ??
    own.findLast(({ kind }) => kind === 'cpu')
  );
}

/** The job that gives all that these runs claim: their result, a heatmap, and every point of their curves. */
export function jobFor(runs: [Run, ...Run[]], variant: string, budgetSeconds: number): Job {
  const problem = problemOf(runs[0]);
  const params = dataOf(runs[0]);
  const stops = stopsForCurves(runs, variant);
  const [size = ''] = problem.sizeParams;
  return {
    request: {
      experiment: problem.name,
      params: stops ? { ...params, block: stops.block } : params,
      variants: [variant],
      // As a sweep of one point, even a replay keeps to the budget.
      sweep: [{ name: size, values: [Number(params[size])] }],
    },
    options: {
      device: 'cpu',
      budgetSeconds,
      untimed: true,
      pictured: problem.roundingError !== undefined || runs.some(({ picture }) => picture),
      ...(stops && { curveAt: stops.curveAt }),
    },
  };
}

function reasonToDecline({ request, options: { budgetSeconds } }: Job): string | undefined {
  const work = problemOf(request).work(request.params);
  if (work.operations > OPERATIONS_A_SECOND * budgetSeconds) return TOO_LONG;
  return work.bytes > mostBytes(budgetSeconds)
    ? `it would take ${bytes(work.bytes)} of memory`
    : undefined;
}

/** Answers with a right run, or with why there is none. */
export type Recompute = (job: Job, signal: AbortSignal) => Promise<Answer | string>;

export function recomputer(checker: Checker): Recompute {
  const known = new LRUCache<string, Answer>({ max: MOST_REMEMBERED });
  return async (job, signal) => {
    const key = JSON.stringify(job);
    const settled = known.get(key) ?? reasonToDecline(job);
    if (settled) return settled;
    try {
      const { runs, machine } = await checker.run(job, signal);
      const [run] = runs;
      if (run?.status === 'skipped') return TOO_LONG;
      if (run?.status !== 'ok') return run?.findings[0]?.message ?? 'it was interrupted';
      known.set(key, { run, machine });
      return { run, machine };
    } catch (error) {
      return messageOf(error);
    }
  };
}
