/** The order of things within a request: replay, check, trace, warm up, and then time. */
import { describeRun } from '#common/model/describe';
import { problemOf } from '#common/model/problems/catalogue';
import { warpsOf } from '#common/explaining/costs';
import { judgeReplay } from '#common/judging/judge-replay';
import type { ProblemReplay } from '#common/model/facts';
import { groupsOfLikeSpeed, isQuick, overBudget, roughly } from '#common/measuring/scheduling';
import type { Target } from '#common/planning/availability';
import { isEmulated } from '#common/planning/plain-kernel';
import type { Job } from '#common/model/request-schema';
import { type Run, cutShort } from '#common/model/run';
import { pointsOf } from '#common/model/sweep';
import type { NumberedPlan } from './batches';
import type { Workbench } from '../workbench';
import { checkRun } from '../checking/checked-passes';
import { findingFor, isSticky } from '../addon/faults';
import { Replayer } from './replayer';
import type { Reporter } from './reporter';
import { Sampler, WrongWhenTimed } from './sampler';
import { Timekeeper, type RunToTime } from './timekeeper';
import { pictureOf, timelineOf } from '../pictures/tracing';
import { Trial, type PassWatcher } from '../checking/trial';
import { isBuiltInKernel, needsTrust } from '#common/model/variants';
import { isQuickToSample } from '#common/planning/effort';
import { judgeSolve } from './solver';

/** A larger sweep keeps pictures only of its first few mistakes, or its snapshot would be huge. */
const MOST_TRACED_POINTS = 4;
const MOST_PICTURES_OF_MISTAKES = 8;

interface Preparation {
  /** How long a pass should take. */
  expectedMs: number;
  /** Ends the run, unless it is right and to be timed. */
  check: () => Promise<Sampler | undefined>;
}
type Prepared = NumberedPlan & Preparation;

export class Runner {
  private readonly traced: boolean;
  private readonly timekeeper: Timekeeper;
  private picturesOfMistakes = 0;
  /** For the plain kernels on a GPU, in the batch under way. */
  private readonly replays = new Map<number, ProblemReplay>();
  /** How many more characters the request's kernels may print. */
  private printable = 2 ** 17;

  constructor(
    private readonly workbench: Workbench,
    private readonly job: Job,
    private readonly target: Target,
    private readonly reporter: Reporter,
    private readonly signal: AbortSignal,
  ) {
    const { untimed, grading } = job.options;
    this.traced = !untimed && !grading && pointsOf(job.request).length <= MOST_TRACED_POINTS;
    const conditions = { gpu: target.machine.gpu, profiling: workbench.profiling };
    this.timekeeper = new Timekeeper(job.request, conditions, reporter, this.attempt.bind(this));
  }

  /**
   * Slow work on the CPU comes last, so that nothing waits for it. Throws when cancelled, and after
   * an error that only a new process can recover from.
   */
  async runBatch(plans: NumberedPlan[]): Promise<void> {
    const [first, ...others] = plans.map(({ run }) => run);
    if (!first) return;
    await this.workbench.open([first, ...others], this.target);

    this.replays.clear();
    for (const plan of plans.filter(({ isSolution }) => isSolution)) await this.solve(plan);
    const on = (ranOn: Run['ranOn']) =>
      plans.filter(({ run, isSolution }) => run.ranOn === ranOn && !isSolution);
    const [gpu, replays] = [on('gpu'), on('replay')];
    const [toTime, slow]: [RunToTime[], Prepared[]] = [[], []];
    // One kernel gives the first picture, and a baseline beside it the first speedup.
    for (const plan of [
      ...replays.filter(({ run }) => needsTrust(run)),
      ...gpu.slice(0, 1),
      ...replays.filter(({ run }) => !needsTrust(run)),
      ...on('cpu'),
      ...gpu.slice(1),
    ]) {
      const prepared = await this.prepare(plan);
      if (!prepared) continue;
      if (plan.run.ranOn !== 'gpu' && !isQuick(prepared.expectedMs)) slow.push(prepared);
      else toTime.push(...(await this.check([prepared])));
    }
    // GPU runs take turns only with each other: beside a CPU run, the GPU would idle and cool.
    await this.timekeeper.time(toTime.filter(({ sampler }) => sampler.onGpu));
    await this.timekeeper.time(toTime.filter(({ sampler }) => !sampler.onGpu));
    for (const group of groupsOfLikeSpeed(slow, ({ expectedMs }) => expectedMs))
      await this.timekeeper.time(await this.check(group));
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
      if (error instanceof WrongWhenTimed)
        return this.attempt(index, run, () => this.finishWrong(index, error.trial));
      if (this.signal.aborted && !isSticky(error)) throw error;
      const failed = cutShort(this.withPrinted(run), 'failed', findingFor(error));
      this.reporter.finish(index, this.explained(index, failed));
      if (isSticky(error)) throw error;
      return undefined;
    }
  }

  private async prepareReplay(plan: NumberedPlan): Promise<Preparation> {
    const replayer = await Replayer.prepare(this.workbench, this.job, plan, this.signal);
    if (!replayer) throw new Error('The kernel was planned without its PTX.');
    // A user's kernel comes first however long it is, and is replayed as far as the budget goes.
    const expectedMs = replayer.isBuiltIn ? await replayer.expectedMs(plan) : 0;
    return { expectedMs, check: () => this.emulate(plan, replayer) };
  }

  private solve({ index, run: planned }: NumberedPlan): Promise<void> {
    const { workbench, job, reporter } = this;
    return this.attempt(index, planned, async () => {
      reporter.workOn([index], `Running solve for ${describeRun(job.request, planned)}`);
      const { run, trial } = await judgeSolve(workbench, job, planned, this.target, this.signal);
      if (trial) await this.addPicture(trial);
      const { warps, ...rest } = trial?.run ?? run;
      reporter.finish(index, this.traced || job.options.pictured ? { ...rest, warps } : rest);
    });
  }

  private async emulate(plan: NumberedPlan, replayer: Replayer): Promise<undefined> {
    const { index } = plan;
    const { run, trial } = await replayer.judge(plan, (whole) => this.watcherOf(index, whole, 1));
    if (trial) await this.addPicture(trial);
    this.reporter.finish(
      index,
      this.withWarps(this.withPrinted(trial?.run ?? run), replayer.replay),
    );
    await replayer.release();
  }

  /** A kernel that may crash the GPU's context, or never end, is replayed before it runs there. */
  private async replayBesideGpu(plan: NumberedPlan): Promise<void> {
    if (plan.replay) return void this.replays.set(plan.index, plan.replay);
    const replayer = await Replayer.prepare(this.workbench, this.job, plan, this.signal);
    if (!replayer) return;
    await replayer.sample();
    await replayer.release();
    this.replays.set(plan.index, replayer.replay);
  }

  private explained(index: number, run: Run): Run {
    const replay = this.replays.get(index);
    return replay ? this.withWarps(judgeReplay(run, replay, this.job.options.allow), replay) : run;
  }

  private withWarps(run: Run, replay: ProblemReplay): Run {
    const wanted = this.traced || this.job.options.pictured || run.picture;
    return wanted ? { ...run, warps: warpsOf(replay) } : run;
  }

  private async prepareTrial(plan: NumberedPlan): Promise<Preparation> {
    const { run } = plan;
    if (needsTrust(run) || run.findings.some(({ code }) => code === 'out-of-bounds'))
      await this.replayBesideGpu(plan);
    const trial = await Trial.prepare(this.workbench, this.job, run, this.signal);
    return { expectedMs: trial.expectedMs, check: () => this.checkOne(plan, trial) };
  }

  /** Finds out how long a pass takes, and skips the run if that is too long. */
  private prepare(plan: NumberedPlan): Promise<Prepared | undefined> {
    const { index, run } = plan;
    return this.attempt(index, run, async () => {
      this.announce(plan);
      const preparation = await (isEmulated(run)
        ? this.prepareReplay(plan)
        : this.prepareTrial(plan));
      const skipped = overBudget(this.job, run, preparation.expectedMs);
      return skipped ? void this.reporter.finish(index, skipped) : { ...plan, ...preparation };
    });
  }

  private announce({ index, run }: NumberedPlan, expectedMs = 0): void {
    const { request, options } = this.job;
    const isLong = expectedMs > options.budgetSeconds * 1000;
    const wait = isLong ? `, which takes ${roughly(expectedMs)} a pass` : '';
    const verb = isEmulated(run) ? 'Replaying' : 'Checking';
    this.reporter.workOn([index], `${verb} ${describeRun(request, run)}${wait}`);
  }

  /** Answers with the runs that are right, and are to be timed. */
  private async check(group: Prepared[]): Promise<RunToTime[]> {
    const toTime: RunToTime[] = [];
    for (const prepared of group) {
      const { index, run, needs, expectedMs, check } = prepared;
      this.announce(prepared, expectedMs);
      const sampler = await this.attempt(index, run, check);
      if (sampler) toTime.push({ index, sampler, needs });
    }
    return toTime;
  }

  private async checkOne(plan: NumberedPlan, trial: Trial): Promise<Sampler | undefined> {
    const { reporter, job } = this;
    const { index } = plan;
    const checked = this.explained(index, await checkRun(trial, this.watcherOf(index, trial, 0.5)));
    reporter.progress(index, () => 0.5);
    trial.run = this.withPrinted(checked);
    await this.addPicture(trial);
    if (checked.status !== 'ok' || job.options.untimed)
      return void reporter.finish(index, trial.run);

    reporter.preview(index, () => trial.run);
    if (this.traced) reporter.flush();
    // A built-in kernel's first picture does not wait for its costs.
    if (this.traced && isBuiltInKernel(plan.run) && isQuickToSample(plan.run)) {
      await this.replayBesideGpu(plan);
      trial.run = this.explained(index, trial.run);
      if (trial.run.status !== 'ok') return void reporter.finish(index, trial.run);
    }
    const sampler = new Sampler(trial, job.options.budgetSeconds);
    await sampler.warmUp();
    if (!this.traced) return sampler;
    trial.run = { ...trial.run, ...(await timelineOf(trial)) };
    const timing = await sampler.glimpse();
    reporter.preview(index, () => ({ ...trial.run, timing }));
    return sampler;
  }

  /** `weight` is the part of the run's progress that checking stands for. */
  private watcherOf(index: number, trial: Trial, weight: number): PassWatcher {
    const { reporter, job } = this;
    const planned = trial.run;
    const showCurve = (curve: Run['curve']) => {
      trial.run = { ...planned, curve };
      reporter.preview(index, () => trial.run);
    };
    return {
      progress: (share) => reporter.progress(index, () => share() * weight),
      curve: this.wantsCurve(planned) ? showCurve : undefined,
      curveAt: job.options.curveAt,
      analysing: () => reporter.workOn([index], `Analysing ${describeRun(job.request, planned)}`),
    };
  }

  private async finishWrong(index: number, trial: Trial): Promise<undefined> {
    await this.addPicture(trial);
    this.reporter.finish(index, trial.run);
    // It may have spoiled the buffers that the other runs are timed on.
    await trial.addon.begin(trial.handle, 'impossible');
  }

  private async addPicture(trial: Trial): Promise<void> {
    const { traced, job, workbench, target } = this;
    const wanted =
      traced ||
      job.options.pictured ||
      (trial.run.status === 'wrong' && this.picturesOfMistakes++ < MOST_PICTURES_OF_MISTAKES);
    if (!wanted || job.options.grading) return;
    if (!job.options.untimed) await workbench.pictures.keep(trial, target.ordinal);
    const picture = await pictureOf(trial, workbench.pictures, target.ordinal);
    trial.run = { ...trial.run, ...picture };
  }

  private withPrinted({ printed: replayed = '', ...run }: Run): Run {
    const fromGpu = needsTrust(run) && run.ranOn === 'gpu';
    const printed = ((fromGpu && this.workbench.addon.printed()) || replayed).slice(
      0,
      this.printable,
    );
    this.printable -= printed.length;
    return printed ? { ...run, printed } : run;
  }

  /** Curves are small, so a sweep of seeds can have many. A sweep of sizes would only repeat one. */
  private wantsCurve(run: Run): boolean {
    if (this.job.options.curveAt) return true;
    const ofSeeds = this.job.request.sweep?.every(({ name }) => name === 'seed') ?? false;
    return problemOf(run).views.includes('convergence') && (this.traced || ofSeeds);
  }
}
