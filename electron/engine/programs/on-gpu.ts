/** Builds a program with nvcc and runs it for real. Nothing of this feeds the emulator. */
import path from 'node:path';
import { nvccFlags, OUR_FILES } from '#common/compiling/programs/flags';
import { isError } from '#common/judging/allowing';
import type { Gpu } from '#common/model/machine';
import type { CheckJob } from '#common/model/program';
import type { ProgramRun } from '#common/model/program-run';
import type { Finding } from '#common/model/run';
import { withKernelTimes } from '#common/programs/kernel-times';
import { findingAt } from '#common/programs/story';
import { CompilerStopped } from '../compiling/processes';
import { copiesOf, findNvcc } from '../machine/toolkits';
import { layOutProgram } from './lay-out';
import { ProgramProcess, type Limit } from './program-process';
import { Scratch } from './scratch';
import { runTool } from './tool';

export interface Card {
  gpu: Gpu;
  ordinal: number;
}

const MOST_TIMES_BYTES = 2 ** 24;
/** These would only hang the GPU, or take the budget a second time. */
const NOT_WORTH_REPEATING = [
  'kernel-timeout',
  'program-timeout',
  'printed-too-much',
  'compile-error',
];

/** CUPTI must be that of nvcc's own toolkit, so one that does not build is left out. */
function timingFlags(): string[] | undefined {
  const { file, home } = copiesOf('cupti')[0] ?? {};
  if (!file || !home) return undefined;
  return [
    `${OUR_FILES}/runtime/on_gpu/kernel_times.cpp`,
    `-I${path.join(home, 'extras/CUPTI/include')}`,
    '-Xlinker',
    `${file},-rpath,${path.dirname(file)}`,
  ];
}

/** Answers with the executable, or with a note that says why there is none. */
export function buildForGpu(
  { program, options }: CheckJob,
  { major, minor }: Gpu,
  signal: AbortSignal,
  withTimes: boolean,
): Promise<Uint8Array | Finding> {
  const nvcc = findNvcc();
  const notBuilt = (why: string): Finding =>
    findingAt('note', 'no-nvcc', `It was not run on the GPU: ${why}`);
  if (!nvcc)
    return Promise.resolve(notBuilt('that takes nvcc, from the CUDA toolkit, and none was found.'));
  return Scratch.with(options.sandbox === true, async (scratch) => {
    layOutProgram(scratch, program);
    const build = (more: string[] = []) =>
      runTool(
        scratch,
        [nvcc, ...nvccFlags(program, `sm_${major}${minor}`), ...more, '-o', '../program'],
        signal,
      );
    try {
      const timing = withTimes ? timingFlags() : undefined;
      const first = await build(timing);
      const { succeeded, log } = first.succeeded || !timing ? first : await build();
      if (succeeded) return scratch.read('program');
      return notBuilt(
        `nvcc says "${(/.*(?:error|fatal|cannot find).*/.exec(log)?.[0] ?? log).trim().slice(0, 300)}".`,
      );
    } catch (error) {
      if (error instanceof CompilerStopped) return notBuilt(`nvcc ${error.what}.`);
      throw error;
    }
  });
}

export async function runOnGpu(
  scratch: Scratch,
  executable: Uint8Array,
  job: CheckJob,
  { ordinal }: Card,
  signal: AbortSignal,
) {
  const env = {
    CUDA_VISIBLE_DEVICES: process.env.CUDA_VISIBLE_DEVICES?.split(',')[ordinal] ?? String(ordinal),
    WARPSCOPE_KERNEL_TIMES: scratch.pathOf('kernel-times'),
  };
  let limit: Limit | undefined;
  const stop = (cause?: Limit): void => {
    limit ??= cause;
    running.kill();
  };
  const cancel = () => stop();
  signal.throwIfAborted();
  const running = new ProgramProcess(scratch, executable, job, stop, { env });
  signal.addEventListener('abort', cancel);
  const { code, signal: killedBy } = await running.exit.finally(() =>
    signal.removeEventListener('abort', cancel),
  );
  signal.throwIfAborted();
  const trouble = limit
    ? `was stopped at its limit of ${limit}`
    : killedBy
      ? `was ended by the signal ${killedBy}`
      : code
        ? `exited with status ${code}`
        : undefined;
  return {
    output: { stdout: running.stdout.text(), stderr: running.stderr.text(), exitCode: code },
    trouble,
  };
}

/** Where the emulator could not say, the GPU has the last word. A hazard stays one whatever it says. */
function statusWithGpu({ status }: ProgramRun, hasFailed: boolean): ProgramRun['status'] {
  return hasFailed ? 'failed' : status === 'skipped' || status === 'unavailable' ? 'ok' : status;
}

export async function withRunOnGpu(
  run: ProgramRun,
  job: CheckJob,
  card: Card,
  signal: AbortSignal,
): Promise<ProgramRun> {
  if (
    run.status === 'cancelled' ||
    run.findings.some((each) => isError(each) && NOT_WORTH_REPEATING.includes(each.code))
  )
    return run;
  // New findings go last, since the timeline knows the others by their places.
  const noting = (...more: (Finding | false)[]): Finding[] => [
    ...run.findings,
    ...more.filter((each) => each !== false),
  ];
  const built = await buildForGpu(job, card.gpu, signal, true);
  if ('code' in built) return { ...run, findings: noting(built) };
  return Scratch.with(job.options.sandbox === true, async (scratch) => {
    const { output, trouble } = await runOnGpu(scratch, built, job, card, signal);

    const times = scratch.read('kernel-times').toString('utf8', 0, MOST_TIMES_BYTES);
    const launches = withKernelTimes(run.program.launches, times);
    const isPartial = run.status === 'skipped' || run.status === 'unavailable';
    return {
      ...run,
      status: statusWithGpu(run, trouble !== undefined),
      findings: noting(
        trouble !== undefined &&
          findingAt('error', 'failed-on-gpu', `On the GPU, the program ${trouble}.`),
        isPartial &&
          findingAt(
            'note',
            'partial-replay',
            'It ran on the GPU, but hazards were looked for only as far as the emulator came.',
          ),
        !times &&
          run.program.launches.some(({ status }) => status === 'ok') &&
          findingAt(
            'note',
            'no-cupti',
            "Its kernels have no times: those take CUPTI, from nvcc's own toolkit.",
          ),
      ),
      program: { ...run.program, launches, onGpu: output },
    };
  });
}
