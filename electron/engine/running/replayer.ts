/** A plain kernel on the emulator: in place of a GPU, or beside one to explain its run. */
import { sum } from '#common/base/collections';
import { judgeReplay } from '#common/judging/judge-replay';
import type { Facts, ProblemReplay } from '#common/model/facts';
import { area } from '#common/model/geometry';
import type { Plan } from '#common/planning/plan';
import {
  blockLimitsFor,
  FEWEST_SAMPLED_BLOCKS,
  FIRST_BLOCK,
  MOST_REPLAYED_BLOCKS,
  scopeFor,
  type ReplayScope,
} from '#common/planning/replay-scope';
import type { Job } from '#common/model/request-schema';
import type { Run } from '#common/model/run';
import { isFault, type Addon, type Handle, type Loadable } from '../addon/addon';
import type { Workbench } from '../workbench';
import { checkRun } from '../checking/checked-passes';
import { emulatorPass, expectedPassMs, type PassOrder } from '../addon/emulator-pass';
import { isThorough, Trial, type PassStart, type PassWatcher } from '../checking/trial';
import { isFloat } from '#common/model/problems/cell-types';
import { pointerSymbols } from '#common/model/replayable';
import { REFERENCE } from '#common/model/problems/from-definition';
import { problemOf } from '#common/model/problems/catalogue';
import type { ArrayLayout } from '#common/model/problems/layout';
import { curveStops } from '#common/judging/results/tally/curve';
import { isBuiltInKernel } from '#common/model/variants';
import { effortOfRun } from '#common/planning/effort';
import { curveExtender } from '../checking/tally';

const NOTHING_SEEN: Facts = {
  faults: [],
  costs: [],
  steps: [],
  blocksRun: 0,
  blocksAnalysed: 0,
  readsUnwrittenOutput: false,
  printed: '',
};

/** A built-in kernel always ends. This is days, and still fits a timer several times over. */
const NO_BLOCK_LIMIT_MS = 2 ** 28;

class EndedEarly extends Error {}

const mayRunWhole = ({ run, tooLargeToRunWhole }: Plan): boolean =>
  !tooLargeToRunWhole && area(run.launch?.grid ?? [1, 1]) <= MOST_REPLAYED_BLOCKS;

/** Its first pass on the problem's own inputs is the analysed one. */
class EmulatedTrial extends Trial {
  private isAnalysed = false;

  constructor(
    private readonly replayer: Replayer,
    run: Run,
    private readonly scope: ReplayScope,
  ) {
    const { addon, spec, handle, job } = replayer;
    super(
      addon,
      spec,
      handle,
      run,
      1,
      { slice: 1, repeats: 1 },
      0,
      isThorough(run, false),
      undefined,
    );
    this.allowed = job.options.allow ?? [];
  }

  override get traceable(): boolean {
    return !this.replayer.forgetsWriters;
  }

  /** The poison can matter only to a read of it, and an analysed block's is a finding already. */
  override get wantsSecondPoison(): boolean {
    const outputs = this.spec.native.layout.arrays.filter(({ role }) => role === 'out');
    // A right integer may look just like the first poison. The analyses follow only reads, so they
    // would not notice that such a cell was never written.
    const isSigned = ({ random }: ArrayLayout) => (random?.range?.[0] ?? 0) < 0;
    const mayBeAny =
      this.spec.problem !== undefined || this.spec.native.layout.arrays.some(isSigned);
    const mayHide = mayBeAny && outputs.some(({ type }) => !isFloat(type));
    return super.wantsSecondPoison && (mayHide || this.replayer.replay.facts.readsUnwrittenOutput);
  }

  override async pass(start: PassStart, watcher: PassWatcher = {}): Promise<void> {
    const { progress, curve, curveAt, analysing } = watcher;
    const analyses = start.probe === undefined && !this.isAnalysed;
    this.isAnalysed ||= analyses;
    if (analyses && !this.replayer.isBuiltIn) analysing?.();
    const scope = analyses ? this.scope : { analysed: [], skipsOthers: false };
    // Nobody knows how many darts some of the blocks of a user's kernel have thrown.
    const at = (blocks: number): Iterable<number> =>
      this.replayer.isBuiltIn ? curveStops(blocks, Infinity, curveAt) : [blocks];
    const stops = curve && { at, reached: curveExtender(this, watcher) };
    await this.replayer.pass(scope, { ...start, progress, stops }, analyses);
  }
}

export class Replayer {
  /** Of the last analysed pass, or of the one that a fault ended. */
  replay: ProblemReplay;

  private constructor(
    private readonly workbench: Workbench,
    readonly job: Job,
    readonly spec: Loadable,
    readonly handle: Handle,
    private readonly signal: AbortSignal,
    private readonly setting: Omit<ProblemReplay, 'facts'>,
    readonly forgetsWriters: boolean,
  ) {
    this.replay = { ...setting, facts: NOTHING_SEEN };
  }

  get addon(): Addon {
    return this.workbench.addon;
  }

  get isBuiltIn(): boolean {
    return isBuiltInKernel(this.spec);
  }

  /** On the open problem. There is none for a kernel that the emulator cannot load. */
  static async prepare(
    workbench: Workbench,
    job: Job,
    { run, outline, forgetsWriters = false }: Plan,
    signal: AbortSignal,
  ): Promise<Replayer | undefined> {
    const { experiment, problem, params, launch, ranOn } = run;
    if (!outline || !launch) return undefined;
    const { replayable } = await workbench.kernels.compile(job, run, signal);
    const { symbols = {}, localMemoryLines = [] } = replayable ?? {};
    const spec = await workbench.kernels.loadable(job, { ...run, ranOn: 'replay' }, signal);
    return new Replayer(
      workbench,
      job,
      spec,
      await workbench.addon.prepare(spec),
      signal,
      {
        ...{ experiment, problem, params, launch, outline, localMemoryLines },
        hasDoubleData: spec.native.layout.arrays.some(({ type }) => type === 'float64'),
        symbols: { ...pointerSymbols(spec.native.layout, spec.code?.parameters), ...symbols },
        ...(isBuiltInKernel(run) && ranOn !== 'gpu'
          ? { blockLimitMs: NO_BLOCK_LIMIT_MS }
          : blockLimitsFor(job.options, problemOf(run).work(params).effort, ranOn === 'gpu')),
      },
      forgetsWriters,
    );
  }

  /** Replays a few blocks, on buffers of their own. Afterwards `replay` has what they showed. */
  async sample(): Promise<void> {
    try {
      await this.untilEnded(async () => this.pass(await this.chooseScope(false)));
    } catch (error) {
      // The GPU's run needs none of that memory. Its note then counts the blocks that were replayed.
      if (!isFault(error) || error.fault !== 'memory') throw error;
    }
  }

  /** How long a whole pass should take. It is none, if only a few blocks can be run. */
  async expectedMs(plan: Plan): Promise<number> {
    if (!mayRunWhole(plan)) return 0;
    return expectedPassMs(this.addon, this.handle, effortOfRun(plan.run), {
      blockLimitMs: this.setting.blockLimitMs,
      forgetsWriters: this.forgetsWriters,
    });
  }

  /** With a `trial`, the problem holds the output that the run describes. */
  async judge(
    plan: Plan,
    watcher?: (trial: Trial) => PassWatcher,
  ): Promise<{ run: Run; trial?: Trial }> {
    const trial = await this.untilEnded(async () => {
      const scope = await this.chooseScope(mayRunWhole(plan));
      if (scope.skipsOthers) return void (await this.pass(scope));
      // A mistake of the reference's own gets its line, before it is found to be no reference.
      if (plan.run.variant === REFERENCE) await this.pass(scope);
      await this.workbench.requireReference(this.job, this.signal);
      const whole = new EmulatedTrial(this, plan.run, scope);
      whole.run = await checkRun(whole, watcher?.(whole));
      return whole;
    });
    const run = this.explain(trial?.run ?? { ...plan.run, status: 'skipped' });
    if (trial) trial.run = run;
    return { run, trial };
  }

  explain(run: Run): Run {
    return judgeReplay(run, this.replay, this.job.options.allow);
  }

  /** The emulator's memory of who touched what is several times the size of the data. */
  release(): Promise<void> {
    return this.addon.release(this.handle);
  }

  async pass(
    scope: ReplayScope,
    order: Pick<PassOrder, 'poison' | 'probe' | 'progress' | 'stops'> = {},
    isTelling = true,
  ): Promise<void> {
    const { blockLimitMs, blockLimitSteps } = this.setting;
    const outcome = await emulatorPass(this.addon, this.handle, {
      ...order,
      scope: { ...scope, blockLimitMs, blockLimitSteps, forgetsWriters: this.forgetsWriters },
      // A built-in kernel has been held to the budget before its first pass.
      budgetSeconds: this.isBuiltIn ? Infinity : this.job.options.budgetSeconds,
      signal: this.signal,
    });
    if (outcome && (isTelling || outcome.stopped))
      this.replay = { ...this.setting, facts: outcome.facts };
    if (!outcome || outcome.stopped) throw new EndedEarly();
  }

  private async chooseScope(isWholeWanted: boolean): Promise<ReplayScope> {
    const { grid } = this.setting.launch;
    const isWorthSizing = area(grid) > FEWEST_SAMPLED_BLOCKS;
    if (isWorthSizing) await this.pass(FIRST_BLOCK);
    const counted = this.replay.facts.costs.map(({ instructions }) => instructions);
    const { budgetSeconds } = this.job.options;
    return scopeFor({
      grid,
      blockInstructions: sum(counted),
      mayRunWhole: isWholeWanted,
      budgetSeconds,
      isBuiltIn: this.isBuiltIn,
    });
  }

  private async untilEnded<Result>(work: () => Promise<Result>): Promise<Result | undefined> {
    try {
      return await work();
    } catch (error) {
      if (error instanceof EndedEarly) return undefined;
      throw error;
    }
  }
}
