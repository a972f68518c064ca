/** The order of things within a request: verify, trace, warm up, and then time. */
import { describeRun } from '#common/describe';
import { experimentNamed } from '#common/experiments';
import { duration } from '#common/format';
import { CUSTOM } from '#common/kernels/source';
import { judge } from '#common/measuring/judge';
import type { Target } from '#common/planning/availability';
import type { Job } from '#common/protocol/engine';
import type { Run } from '#common/run';
import { cutShort } from '#common/session';
import { pointsOf } from '#common/sweep';
import type { Numbered } from './batches';
import type { Bench } from './bench';
import { findingFor, isSticky } from './faults';
import type { Reporter } from './reporter';
import { Sampler } from './sampler';
import { Timekeeper, type Entrant } from './timekeeper';
import { pictureOf, timelineOf } from './tracing';
import { Trial } from './trial';

/** A larger sweep keeps pictures only of its first few mistakes, or its snapshot would be huge. */
const MOST_TRACED_POINTS = 4;
const MOST_PICTURES_OF_MISTAKES = 8;

export class Runner {
  private readonly traced: boolean;
  private readonly timekeeper: Timekeeper;
  private picturesOfMistakes = 0;
  /** How many more characters the request's kernels may print. */
  private printable = 2 ** 17;

  constructor(
    private readonly bench: Bench,
    private readonly job: Job,
    private readonly target: Target,
    private readonly reporter: Reporter,
    private readonly signal: AbortSignal,
  ) {
    this.traced = !job.options.untimed && pointsOf(job.request).length <= MOST_TRACED_POINTS;
    const conditions = { gpu: target.machine.gpu, profiling: bench.profiling };
    this.timekeeper = new Timekeeper(job.request, conditions, reporter, this.attempt.bind(this));
  }

  /** Throws when cancelled, and after an error that only a new process can recover from. */
  async runBatch([first, ...others]: Numbered[]): Promise<void> {
    if (!first) return;
    await this.bench.open([first.run, ...others.map(({ run }) => run)], this.target);
    // GPU runs take turns only with each other: beside a slow CPU run, the GPU would idle and cool.
    for (const ranOn of ['gpu', 'replay', 'cpu']) {
      const entrants: Entrant[] = [];
      for (const { index, run, needs } of [first, ...others].filter(
        (plan) => plan.run.ranOn === ranOn,
      )) {
        const sampler = await this.attempt(index, run, () => this.verify(index, run));
        if (sampler) entrants.push({ index, sampler, needs });
      }
      await this.timekeeper.time(entrants);
    }
  }

  /** A failure ends only the run that it happened in. */
  private async attempt<Result>(
    index: number,
    run: Run,
    step: () => Promise<Result>,
  ): Promise<Result | undefined> {
    this.signal.throwIfAborted();
    try {
      return await step();
    } catch (error) {
      if (this.signal.aborted && !isSticky(error)) throw error;
      this.reporter.finish(index, cutShort(this.withPrinted(run), 'failed', findingFor(error)));
      if (isSticky(error)) throw error;
      return undefined;
    }
  }

  /** Returns a sampler if the run is right, and is one to be timed. */
  private async verify(index: number, planned: Run): Promise<Sampler | undefined> {
    const { reporter, job } = this;
    reporter.workOn([index], `Checking ${describeRun(job.request, planned)}`);
    const trial = await Trial.prepare(this.bench, job, planned);
    const skipped = this.overBudget(trial);
    if (skipped) return void reporter.finish(index, skipped);

    const showCurve = (curve: Run['curve']) => {
      trial.run = { ...planned, curve };
      reporter.preview(index, () => trial.run);
    };
    const verification = await trial.verify({
      progress: (share) => reporter.progress(index, () => share() / 2),
      curve: this.wantsCurve(planned) ? showCurve : undefined,
      curveAt: job.options.curveAt,
    });
    reporter.progress(index, () => 0.5);
    trial.run = this.withPrinted(judge(trial.run, verification));

    const { status, ranOn } = trial.run;
    if (
      this.traced ||
      job.options.pictured ||
      (status === 'wrong' && this.picturesOfMistakes++ < MOST_PICTURES_OF_MISTAKES)
    ) {
      trial.run = { ...trial.run, ...(await pictureOf(trial)) };
    }
    if (status !== 'ok' || ranOn === 'replay' || job.options.untimed)
      return void reporter.finish(index, trial.run);

    reporter.preview(index, () => trial.run);
    if (this.traced) reporter.flush();
    const sampler = new Sampler(trial, job.options.budgetSeconds);
    await sampler.warmUp();
    if (this.traced) trial.run = { ...trial.run, ...(await timelineOf(trial)) };
    return sampler;
  }

  private withPrinted(run: Run): Run {
    const printed =
      run.variant === CUSTOM ? this.bench.addon.printed().slice(0, this.printable) : '';
    this.printable -= printed.length;
    return printed ? { ...run, printed } : run;
  }

  /** Curves are small, so a sweep of seeds can have many. A sweep of sizes would only repeat one. */
  private wantsCurve({ experiment }: Run): boolean {
    if (this.job.options.curveAt) return true;
    const ofSeeds = this.job.request.sweep?.every(({ name }) => name === 'seed') ?? false;
    return experimentNamed(experiment).views.includes('convergence') && (this.traced || ofSeeds);
  }

  /** A kernel that was asked for by name runs however long it takes, unless it is part of a sweep. */
  private overBudget({ run, expectedMs }: Trial): Run | undefined {
    const { request, options } = this.job;
    const insisted = run.ranOn !== 'cpu' && request.variants && !request.sweep;
    if (insisted || expectedMs <= options.budgetSeconds * 1000) return undefined;
    const message = `One pass would take longer than the budget of ${duration(options.budgetSeconds * 1000, 'round')}. Raise the budget to run it.`;
    return cutShort({ ...run, findings: [] }, 'skipped', {
      code: 'over-budget',
      severity: 'note',
      message,
    });
  }
}
