/** A problem's `solve`: built as a program, and taken through the same checked passes as a kernel. */
import { isError } from '#common/judging/allowing';
import { judgeSolution } from '#common/programs/judge-solution';
import type { CheckJob } from '#common/model/program';
import type { ProgramRun } from '#common/model/program-run';
import type { Job } from '#common/model/request-schema';
import { cutShort, type Finding, type Run } from '#common/model/run';
import type { Target } from '#common/planning/availability';
import type { Handle, Loadable } from '../addon/addon';
import type { Workbench } from '../workbench';
import { checkRun, faultInTimedPass } from '../checking/checked-passes';
import { solutionCalls } from '../programs/calls/solution';
import { buildForGpu } from '../programs/on-gpu';
import { runOnEmulator } from '../programs/run-program';
import { solveOnGpu, type PassOnGpu } from '../programs/solution-on-gpu';
import { Trial, type PassStart } from '../checking/trial';
import { problemOf } from '#common/model/problems/catalogue';
import { blockLimitsFor } from '#common/planning/replay-scope';
import { buildSolution } from './solution-build';

const OUR_RANDOM_STREAM = 'warpscope_random_stream';

/** A mark must not depend on how busy the machine is. */
const PATIENCE_IN_GRADING = 4;

/** A pass has left no output to judge. */
class EndedEarly extends Error {
  constructor(readonly failure?: Finding) {
    super();
  }
}

class SolutionTrial extends Trial {
  constructor(
    { addon }: Workbench,
    spec: Loadable,
    handle: Handle,
    run: Run,
    private readonly solve: (start: PassStart) => Promise<unknown>,
  ) {
    super(addon, spec, handle, run, 1, { slice: 1, repeats: 1 }, 0, true, undefined);
  }

  override async pass(start: PassStart): Promise<void> {
    await this.addon.begin(this.handle, start.poison, start.probe);
    await this.solve(start);
  }
}

/** On the open problem. With a `trial`, the problem holds the output that the run describes. */
export async function judgeSolve(
  workbench: Workbench,
  job: Job,
  planned: Run,
  { machine: { gpu }, ordinal }: Target,
  signal: AbortSignal,
): Promise<{ run: Run; trial?: Trial }> {
  const { addon } = workbench;
  const { program, built, sandbox } = await buildSolution(workbench, job, planned.params, signal);
  const { device, allow = [], untimed, grading } = job.options;
  const budgetSeconds = job.options.budgetSeconds * (grading ? PATIENCE_IN_GRADING : 1);
  const blockLimits = blockLimitsFor(
    job.options,
    problemOf(planned).work(planned.params).effort,
    false,
  );
  const checkJob: CheckJob = { program, options: { device, budgetSeconds, allow, sandbox } };
  const modulesPtx = 'modules' in built ? built.modules.map(({ ptx }) => ptx) : undefined;
  const spec = {
    ...workbench.kernels.nativeSpec(planned),
    code: {
      image: new Uint8Array(),
      entry: 'solve',
      sharedBytes: 0,
      ownStream: modulesPtx?.every((ptx) => !ptx.includes(OUR_RANDOM_STREAM)) ?? false,
      modulesPtx,
      parameters: [],
      isBuiltIn: false,
      takesScratch: false,
      constantInputs: [],
    },
  };
  const { layout } = spec.native;
  const handle = await addon.prepareSolution(spec);

  /** The first on the problem's own inputs, or the one that ended early. */
  let replay: ProgramRun | undefined;
  async function emulate({ probe }: Partial<PassStart>): Promise<void> {
    if ('status' in built) throw new EndedEarly();
    let hasEnded = false;
    const solution = solutionCalls(addon, layout, () => (hasEnded = true));
    const seen = await runOnEmulator(addon, built, checkJob, signal, { solution, blockLimits });
    signal.throwIfAborted();
    const isCut = !hasEnded || !['ok', 'wrong'].includes(seen.status);
    if (isCut || (probe === undefined && !replay)) replay = seen;
    if (isCut) throw new EndedEarly();
  }

  let onGpu: ((isTimed: boolean) => Promise<PassOnGpu>) | undefined;
  if (planned.ranOn === 'gpu' && gpu && ordinal !== undefined) {
    await addon.begin(handle, 'impossible');
    await emulate({}).catch((error: unknown) => {
      if (!(error instanceof EndedEarly)) throw error;
    });
    if (replay?.findings.some((each) => isError(each) && each.code.endsWith('-timeout')))
      return { run: judgeSolution({ ...planned, status: 'failed' }, replay) };
    const executable = await buildForGpu(checkJob, gpu, signal, false);
    if ('code' in executable)
      return {
        run: judgeSolution({ ...planned, status: 'unavailable', findings: [executable] }, replay),
      };
    onGpu = async (isTimed) => {
      const pass = await solveOnGpu(
        addon,
        { executable, card: { gpu, ordinal }, layout, job: checkJob },
        isTimed,
        signal,
      );
      if (pass.failure) throw new EndedEarly(pass.failure);
      return pass;
    };
  }

  await workbench.requireReference(job, signal);
  const trial = new SolutionTrial(
    workbench,
    spec,
    handle,
    planned,
    (start) => onGpu?.(false) ?? emulate(start),
  );
  trial.allowed = allow;
  try {
    const run = judgeSolution(await checkRun(trial), replay);
    trial.run = run;
    if (!onGpu || run.status !== 'ok' || untimed) return { run, trial };
    await addon.begin(handle, 'impossible');
    const { timing } = await onGpu(true);
    trial.run = (await faultInTimedPass(trial)) ?? { ...run, timing };
    return { run: trial.run, trial };
  } catch (error) {
    if (!(error instanceof EndedEarly)) throw error;
    return {
      run: judgeSolution(
        error.failure
          ? cutShort(planned, 'failed', error.failure)
          : { ...planned, status: 'skipped' },
        replay,
      ),
    };
  }
}
