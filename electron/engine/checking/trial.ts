import { problemOf } from '#common/model/problems/catalogue';
import { type Verification } from '#common/judging/judge';
import {
  firstProbe,
  paceFrom,
  projectedMs,
  sliceEnds,
  tellingProbe,
  type Pace,
} from '#common/measuring/pacing';
import type { Tile, Window } from '#common/model/tile';
import type { Job } from '#common/model/request-schema';
import type { Run } from '#common/model/run';
import { isFault, type Addon, type Handle, type Loadable, type Poison } from '../addon/addon';
import type { RunLoader } from './run-loader';
import { withTimeLimit } from '../addon/time-limit';
import { curveStops } from '#common/judging/results/tally/curve';
import { needsTrust } from '#common/model/variants';
import { effortOfRun } from '#common/planning/effort';
import { curveExtender, withDraws, type CurveWatcher } from './tally';

/** A user's kernel is one launch, which tracing can make tens of times longer. */
const LONGEST_TRACED_MS = 20;
/** Such a kernel is not run once more than it must be. */
const DAMAGING = ['out-of-bounds', 'misaligned-access', 'input-modified'];
/** Up to these sizes our own variants get every check. A user's kernel always does. */
const MOST_THOROUGH_BYTES = 2 ** 30;
const MOST_THOROUGH_CPU_EFFORT = 2 ** 28;

/** Whether a run is also checked on probes, and under a second poison. */
export function isThorough(run: Run, profiling: boolean): boolean {
  if (needsTrust(run)) return true;
  const affordable =
    run.ranOn === 'gpu' ? !profiling : effortOfRun(run) <= MOST_THOROUGH_CPU_EFFORT;
  return affordable && problemOf(run).work(run.params).bytes <= MOST_THOROUGH_BYTES;
}

export interface PassStart {
  poison: Poison;
  probe?: number;
}

export interface PassWatcher extends CurveWatcher {
  /** Is told how far the pass has come, as a function, since that may be for the addon to say. */
  progress?: (share: () => number) => void;
  /** Is told when the emulator starts the pass that looks for hazards. */
  analysing?: () => void;
}

/** A run that is prepared on the open problem, and knows how to cut up its work. */
export class Trial {
  /** The hazards that do not make it wrong. */
  allowed: readonly string[] = [];
  private hasTracingFailed = false;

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

  static async prepare(
    workbench: RunLoader,
    job: Job,
    run: Run,
    signal: AbortSignal,
  ): Promise<Trial> {
    await workbench.requireReference(job, signal);
    const spec = await workbench.kernels.loadable(job, run, signal);
    const addon = needsTrust(run)
      ? withTimeLimit(workbench.addon, job.options.budgetSeconds)
      : workbench.addon;
    const handle = await addon.prepare(spec);
    const units = await addon.units(handle);

    const rewind = (): Promise<void> => addon.begin(handle, 'impossible');
    await rewind();
    // A profiler is usually told to take the first launch, so that must not be a part of the grid.
    const first =
      workbench.profiling && run.ranOn === 'gpu'
        ? units
        : firstProbe(units, effortOfRun(run), run.ranOn);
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
      isThorough(run, workbench.profiling),
      firstPassMs,
    );
    trial.allowed = job.options.allow ?? [];
    return trial;
  }

  /** It shows an answer that depends on what memory held. */
  get wantsSecondPoison(): boolean {
    return this.thorough && !this.allowed.includes('uninitialized-read');
  }

  /** Whether it can tell who wrote each cell. That takes one more pass, and a slow one. */
  get traceable(): boolean {
    const { code } = this.spec;
    if (this.hasTracingFailed || !this.run.launch) return false;
    if (!code || !code.tracedEntry) return !code;
    const doesDamage = this.run.findings.some((finding) => DAMAGING.includes(finding.code));
    return code.isBuiltIn || (this.expectedMs <= LONGEST_TRACED_MS && !doesDamage);
  }

  /** Does a traced pass, if it can. One that fails costs only its layers. */
  async traced<Result>(pass: () => Promise<Result>): Promise<Result | undefined> {
    if (!this.traceable) return undefined;
    try {
      return await pass();
    } catch (error) {
      if (!isFault(error) || error.sticky || error.fault === 'cancelled') throw error;
      this.hasTracingFailed = true;
      return undefined;
    }
  }

  /** Poisons the output, and does all the work on the problem's own inputs or on a probe's. */
  async pass({ poison, probe }: PassStart, watcher: PassWatcher = {}): Promise<void> {
    const { addon, handle, units, pace } = this;
    const { progress, curve, curveAt } = watcher;
    const extendCurve = curveExtender(this, watcher);
    let [done, ms] = [0, 0];
    await addon.begin(handle, poison, probe);
    for (const end of curve
      ? curveStops(units, pace.slice, curveAt)
      : sliceEnds(units, pace.slice)) {
      ms += await addon.work(handle, done, end);
      done = end;
      progress?.(() => (0.8 * end) / units);
      await extendCurve(end < units ? end : undefined);
    }
    this.firstPassMs ??= ms;
    progress?.(() => 0.8 + 0.2 * addon.progress());
  }

  /** Compares what the last pass left with the reference. */
  async verify({ timed } = { timed: false }): Promise<Verification> {
    return withDraws(await this.addon.verify(this.handle), this.spec, timed);
  }

  /** Only until another run on the problem does any work. On a GPU the kernel runs again, traced. */
  async tile(window: Window): Promise<Tile> {
    const { addon, handle, pace } = this;
    const raw = await addon.tile(window);
    return {
      ...raw,
      window,
      writers: await this.traced(() => addon.writers(handle, pace, window)),
    };
  }
}
