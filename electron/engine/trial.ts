import { unique } from '#common/base/collections';
import { problemOf } from '#common/model/problems/catalogue';
import { itemsIn } from '#common/model/problems/problem';
import { type Verification, type Tally } from '#common/judging/judge';
import {
  firstProbe,
  paceFrom,
  projectedMs,
  sliceEnds,
  tellingProbe,
  type Pace,
} from '#common/measuring/pacing';
import type { Tile, Window } from '#common/model/tile';
import { area } from '#common/model/geometry';
import type { Job } from '#common/model/request-schema';
import type { Run } from '#common/model/run';
import type { Addon, Handle, Loadable, Poison } from './addon';
import type { RunLoader } from './run-loader';
import { withTimeLimit } from './time-limit';

const CURVE_POINTS_PER_DECADE = 16;
/** Up to these sizes our own variants get every check. A user's kernel always does. */
const MOST_THOROUGH_BYTES = 2 ** 30;
const MOST_THOROUGH_CPU_EFFORT = 2 ** 28;

export interface PassStart {
  poison: Poison;
  probe?: number;
}

export interface PassWatcher {
  /** Is told how far the pass has come, as a function, since that may be for the addon to say. */
  progress?: (share: () => number) => void;
  /** Makes the pass stop now and then to report its counts. */
  curve?: (points: [drawn: number, hits: number][]) => void;
  /** Is told when the emulator starts the pass that looks for hazards. */
  analysing?: () => void;
  /** Where the curve must have points, in units of work. */
  curveAt?: number[];
}

/** A run that is prepared on the open problem, and knows how to cut up its work. */
export class Trial {
  /** The hazards that do not make it wrong. */
  allowed: readonly string[] = [];

  protected constructor(
    readonly addon: Addon,
    /** What the addon was given. */
    readonly spec: Loadable,
    readonly handle: Handle,
    /** Replaced as more is learnt. */
    public run: Run,
    private readonly units: number,
    readonly pace: Pace,
    /** How long a pass should take. It steers the engine, and is never reported as a time. */
    readonly expectedMs: number,
    /** Whether it is also checked on probes, and under a second poison. */
    readonly thorough: boolean,
    /** The host's time for the first whole pass, once there has been one. */
    public firstPassMs: number | undefined,
  ) {}

  static async prepare(bench: RunLoader, job: Job, run: Run, signal: AbortSignal): Promise<Trial> {
    await bench.requireReference(job, signal);
    const spec = await bench.loadable(job, run, signal);
    const addon = spec.code ? withTimeLimit(bench.addon, job.options.budgetSeconds) : bench.addon;
    const handle = await addon.prepare(spec);
    const units = await addon.units(handle);
    const threads = run.launch ? area(run.launch.grid) * area(run.launch.block) : 0;
    const work = problemOf(run).work(run.params);
    const effort = work.effort + threads;
    const affordable = run.ranOn === 'gpu' ? !bench.profiling : effort <= MOST_THOROUGH_CPU_EFFORT;
    const thorough = spec.code !== undefined || (affordable && work.bytes <= MOST_THOROUGH_BYTES);

    const rewind = (): Promise<void> => addon.begin(handle, 'impossible');
    await rewind();
    // A profiler is usually told to take the first launch, so that must not be a part of the grid.
    const first =
      bench.profiling && run.ranOn === 'gpu' ? units : firstProbe(units, effort, run.ranOn);
    let firstPassMs: number | undefined;
    const timeOf = async (size: number): Promise<number> => {
      const ms = await addon.work(handle, 0, size);
      if (size === units) firstPassMs ??= ms;
      return ms;
    };
    const probe = await tellingProbe({ units, first, timeOf, rewind });
    const trial = new Trial(
      addon,
      spec,
      handle,
      run,
      units,
      paceFrom(probe, units),
      projectedMs(probe, units),
      thorough,
      firstPassMs,
    );
    trial.allowed = job.options.allow ?? [];
    return trial;
  }

  /** It shows an answer that depends on what memory held. */
  get wantsSecondPoison(): boolean {
    return this.thorough && !this.allowed.includes('uninitialized-read');
  }

  /** Whether it can tell who wrote each cell. On a GPU, only a kernel of ours can. */
  get traceable(): boolean {
    return this.run.launch !== undefined && !this.spec.code;
  }

  /** Poisons the output, and does all the work on the problem's own inputs or on a probe's. */
  async pass(
    { poison, probe }: PassStart,
    { progress, curve, curveAt }: PassWatcher = {},
  ): Promise<void> {
    const { addon, handle, units } = this;
    const points: [number, number][] = [];
    let [done, ms] = [0, 0];
    await addon.begin(handle, poison, probe);
    const ends = curveAt
      ? unique([
          ...sliceEnds(units, this.pace.slice),
          ...curveAt.filter((end) => end < units),
        ]).sort((a, b) => a - b)
      : sliceEnds(units, this.pace.slice, curve ? CURVE_POINTS_PER_DECADE : 0);
    for (const end of ends) {
      ms += await addon.work(handle, done, end);
      done = end;
      progress?.(() => (0.8 * end) / units);
      if (!curve) continue;
      const { drawn, hits } = this.counted(await addon.tally(handle), false);
      // The newest point is always there, but is kept only if it is far enough from the one before.
      const [older, old] = [points.at(-2), points.at(-1)];
      if (!curveAt && old && (old[0] === drawn || (older && old[0] < older[0] * 1.1))) points.pop();
      points.push([drawn, hits]);
      curve([...points]);
    }
    this.firstPassMs ??= ms;
    progress?.(() => 0.8 + 0.2 * addon.progress());
  }

  /** Compares what the last pass left with the reference. */
  async verify({ timed } = { timed: false }): Promise<Verification> {
    const verification = await this.addon.verify(this.handle);
    const { check, overrun } = verification;
    if (check.kind !== 'tally') return verification;
    // A user's kernel is given only the hits, and the count of draws lies straight after them.
    const strayed = Number(this.spec.code !== undefined && check.tally.drawn > 0);
    return {
      ...verification,
      check: { ...check, tally: this.counted(check.tally, timed) },
      overrun: {
        ...overrun,
        writes: overrun.writes + strayed,
        reach: Math.max(overrun.reach, strayed),
      },
    };
  }

  /** A user's kernel never counts its draws, nor does ours while it is timed. */
  protected counted(tally: Tally, timed: boolean): Tally {
    const { params, code } = this.spec;
    const asked = itemsIn(problemOf(this.spec).domain(params));
    return code || timed ? { ...tally, drawn: asked } : tally;
  }

  /** Only until another run on the problem does any work. A kernel of ours runs again, traced. */
  async tile(window: Window): Promise<Tile> {
    const { addon, handle, pace, traceable } = this;
    const raw = await addon.tile(window);
    return {
      ...raw,
      window,
      writers: traceable ? await addon.writers(handle, pace, window) : undefined,
    };
  }
}
