import { unique } from '#common/collections';
import { experimentNamed } from '#common/experiments';
import { itemsIn } from '#common/experiments/experiment';
import { type Verification, type Tally } from '#common/measuring/judge';
import {
  firstProbe,
  paceFrom,
  projectedMs,
  sliceEnds,
  tellingProbe,
  type Pace,
} from '#common/measuring/pacing';
import type { Tile, Window } from '#common/pictures/tile';
import { area } from '#common/planning/geometry';
import type { Job } from '#common/protocol/engine';
import type { Run } from '#common/run';
import { type Addon, type Handle, type Loadable } from './addon';
import type { Bench } from './bench';
import { impatient } from './patience';

const CURVE_POINTS_PER_DECADE = 16;

export interface PassWatcher {
  /** Is told how far the pass has come, as a function, since that may be for the addon to say. */
  progress?: (share: () => number) => void;
  /** Makes the pass stop now and then to report its counts. */
  curve?: (points: [drawn: number, hits: number][]) => void;
  /** Where the curve must have points, in units of work. */
  curveAt?: number[];
}

/** A run that is prepared on the open problem, and knows how to cut up its work. */
export class Trial {
  private constructor(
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
    /** The host's time for the first whole pass, once there has been one. */
    public firstPassMs: number | undefined,
  ) {}

  static async prepare(bench: Bench, job: Job, run: Run): Promise<Trial> {
    const spec = await bench.loadable(job, run);
    const addon = spec.code ? impatient(bench.addon, job.options.budgetSeconds) : bench.addon;
    const handle = await addon.prepare(spec);
    const units = await addon.units(handle);
    const threads = run.launch ? area(run.launch.grid) * area(run.launch.block) : 0;
    const effort = experimentNamed(run.experiment).work(run.params).effort + threads;

    await addon.begin(handle);
    // A profiler is usually told to take the first launch, so that must not be a part of the grid.
    const first =
      bench.profiling && run.ranOn === 'gpu' ? units : firstProbe(units, effort, run.ranOn);
    let firstPassMs: number | undefined;
    const timeOf = async (size: number): Promise<number> => {
      const ms = await addon.work(handle, 0, size);
      if (size === units) firstPassMs ??= ms;
      return ms;
    };
    const probe = await tellingProbe({ units, first, timeOf, rewind: () => addon.begin(handle) });
    return new Trial(
      addon,
      spec,
      handle,
      run,
      units,
      paceFrom(probe, units),
      projectedMs(probe, units),
      firstPassMs,
    );
  }

  /** Whether it is a kernel of ours, which can be traced. */
  get traceable(): boolean {
    return this.run.launch !== undefined && !this.spec.code;
  }

  /** Poisons the output, does all the work, and checks it. */
  async verify({ progress, curve, curveAt }: PassWatcher = {}): Promise<Verification> {
    const { addon, handle, units } = this;
    const points: [number, number][] = [];
    let [done, ms] = [0, 0];
    await addon.begin(handle);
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
      const { drawn, hits } = this.counted(await addon.tally(handle));
      // The newest point is always there, but is kept only if it is far enough from the one before.
      const [older, old] = [points.at(-2), points.at(-1)];
      if (!curveAt && old && (old[0] === drawn || (older && old[0] < older[0] * 1.1))) points.pop();
      points.push([drawn, hits]);
      curve([...points]);
    }
    this.firstPassMs ??= ms;
    progress?.(() => 0.8 + 0.2 * addon.progress());
    const { check, ...rest } = await addon.verify(handle);
    return {
      ...rest,
      check: check.kind === 'tally' ? { ...check, tally: this.counted(check.tally) } : check,
    };
  }

  /** A user's own kernel does not count its draws, so it is judged as if it made those asked for. */
  private counted(tally: Tally): Tally {
    const { experiment, params, code } = this.spec;
    return code ? { ...tally, drawn: itemsIn(experimentNamed(experiment).domain(params)) } : tally;
  }

  /** Only until another run on the problem does any work. */
  async tile(window: Window): Promise<Tile> {
    const { type, bits, error, state } = await this.addon.tile(window);
    const value = new (type === 'int32' ? Int32Array : Float32Array)(bits.buffer as ArrayBuffer);
    const writers = this.traceable
      ? await this.addon.writers(this.handle, this.pace, window)
      : undefined;
    return { window, value, error, state, writers };
  }
}
