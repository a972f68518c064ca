/** Runs a built program to its end, and answers its CUDA calls from the emulator. */
import { fstatSync } from 'node:fs';
import type { Duplex } from 'node:stream';
import { bytes, duration } from '#common/base/format';
import { isError } from '#common/judging/allowing';
import { usersFilesOf, type CheckJob } from '#common/model/program';
import { MOST_KEPT_OUTPUT, runWithout, type ProgramRun } from '#common/model/program-run';
import { findingAt, onLineOf } from '#common/programs/story';
import { isFault, type Addon } from '../addon/addon';
import { freeHostBytes } from '../machine/environment';
import { answer } from './answering';
import { encodeOrders, Garbled, messagesFrom } from './channel';
import { crashFinding, exitFinding, leftovers, uncheckedErrors } from './endings';
import { Execution, Stopped } from './execution';
import { leftOnDevice } from './left-on-device';
import {
  MOST_OUTPUT_BYTES,
  MOST_PROCESSES,
  ProgramProcess,
  WORKING_FOLDER,
  type Exit,
  type Limit,
} from './program-process';
import { Scratch } from './scratch';
import { WEIGH_EVERY_MS } from './tool';
import type { BufferPictures } from './buffer-pictures';
import type { BuiltProgram } from './build';
import { loadModules } from './calls/kernels';
import type { FindingCode } from '#common/model/finding-codes';

type Cause = Limit | 'device-memory' | Stopped;

const failed = (code: FindingCode, message: string, place = {}): Stopped =>
  new Stopped('failed', findingAt('error', code, message, place));

/** The emulator's own faults end the program, and not the engine. */
function stopFor(error: unknown): Stopped {
  if (error instanceof Stopped) return error;
  if (error instanceof Garbled)
    return failed(
      'program-crashed',
      'The program sent Warpscope something that is no CUDA call, and was stopped. It may have damaged its own memory.',
    );
  if (!isFault(error) || error.fault === 'internal') throw error;
  if (error.fault === 'cancelled') return new Stopped('cancelled');
  const isMemory = error.fault === 'memory';
  return new Stopped(
    isMemory ? 'skipped' : 'unavailable',
    findingAt(
      'note',
      isMemory ? 'out-of-memory' : 'unsupported',
      `The emulator cannot go on. ${error.message}.`,
    ),
  );
}

class ProgramRunner {
  private readonly process: ProgramProcess;
  private cause: Cause | undefined;
  private launchingMs = 0;
  private launchingSince: number | undefined;

  constructor(
    private readonly addon: Addon,
    private readonly run: Execution,
    private readonly job: CheckJob,
    private readonly scratch: Scratch,
  ) {
    this.process = new ProgramProcess(
      scratch,
      run.built.executable,
      job,
      (limit) => this.stop(limit),
      { arena: run.arena },
    );
  }

  async finish(signal: AbortSignal, onCall: () => void): Promise<ProgramRun> {
    const cancel = () => this.stop(new Stopped('cancelled'));
    signal.addEventListener('abort', cancel);
    if (signal.aborted) cancel();
    // The emulator remembers who touched what, which takes several times the room of the data.
    const most = process.memoryUsage.rss() + 0.8 * freeHostBytes();
    const watcher = setInterval(() => {
      if (Math.max(process.memoryUsage.rss(), 512 * fstatSync(this.run.arena).blocks) > most)
        this.stop('device-memory');
    }, WEIGH_EVERY_MS);
    const channel = this.process.child.stdio[3] as Duplex;
    try {
      const serving = this.serve(channel, onCall);
      const [exit] = await Promise.all([this.process.exit.finally(() => channel.end()), serving]);
      return this.verdict(exit);
    } finally {
      clearInterval(watcher);
      signal.removeEventListener('abort', cancel);
      this.addon.setCancelled(signal.aborted);
      for (const stream of this.process.child.stdio) stream?.destroy();
    }
  }

  private stop(cause: Cause): void {
    if (this.cause) return;
    this.cause = cause;
    this.addon.setCancelled(true);
    if (cause === 'time') void this.process.interrupt();
    else this.process.kill();
  }

  private async serve(channel: Duplex, onCall: () => void): Promise<void> {
    channel.on('error', () => undefined);
    void this.process.exit.then(
      () => setTimeout(() => channel.destroy(), WEIGH_EVERY_MS).unref(),
      () => undefined,
    );
    try {
      for await (const message of messagesFrom(channel)) {
        if (this.cause && message.name !== 'dying') continue;
        this.launchingSince = message.name === 'cudaLaunchKernel' ? performance.now() : undefined;
        const orders = await answer(this.run, message).finally(() => {
          this.launchingMs += performance.now() - (this.launchingSince ?? performance.now());
        });
        // A program that reads no answers must not fill the engine with them.
        if (channel.writableLength > MOST_OUTPUT_BYTES) throw new Garbled();
        if (message.name !== 'dying') channel.write(encodeOrders(orders));
        onCall();
      }
    } catch (error) {
      this.process.kill();
      this.cause ??= stopFor(error);
    }
  }

  private explain(cause: Cause): Stopped {
    if (cause instanceof Stopped) return cause;
    const budgetMs = 1000 * this.job.options.budgetSeconds;
    const budget = duration(budgetMs, 'round');
    const place = this.run.last?.isDying ? this.run.last.call.place : {};
    switch (cause) {
      case 'time':
        return this.launchingMs > budgetMs / 2
          ? new Stopped(
              'skipped',
              findingAt(
                'note',
                'partial-replay',
                `The program was stopped after ${budget}, in its launch number ${this.run.story.launchCount}: the emulator is far slower than a GPU. Use a smaller size, or raise the budget.`,
              ),
            )
          : failed(
              'program-timeout',
              `The program was still running${onLineOf(place)} after ${budget}. Look for a loop that never ends. If it is only slow, raise the budget.`,
              place,
            );
      case 'memory':
        return failed(
          'out-of-memory',
          `The program was stopped when it had taken ${bytes(this.process.mostMemoryBytes)} of the host's memory.`,
        );
      case 'device-memory':
        return new Stopped(
          'skipped',
          findingAt(
            'note',
            'out-of-memory',
            "The program was stopped, since this machine has too little memory to stand in for the GPU's. Use a smaller size.",
          ),
        );
      case 'output':
        return failed(
          'printed-too-much',
          `The program was stopped when it had printed ${bytes(MOST_OUTPUT_BYTES, 'round')}. Look for a loop that never ends.`,
        );
      case 'processes':
        return failed(
          'program-crashed',
          `The program was stopped when it had started more than ${MOST_PROCESSES} processes.`,
        );
    }
  }

  private verdict({ code, signal, leftProcesses }: Exit): ProgramRun {
    const {
      run,
      process: { stdout, stderr },
    } = this;
    const { story } = run;
    const stop = this.cause && this.explain(this.cause);
    const ending = stop
      ? [stop.finding]
      : signal
        ? [crashFinding(run, signal)]
        : code
          ? [exitFinding(run, code)]
          : [...leftOnDevice(run), ...leftovers(run)];
    const leftBehind =
      leftProcesses &&
      !stop &&
      findingAt(
        'note',
        'process-left',
        'The program left a process running, which has been ended.',
      );
    for (const finding of [
      ...run.built.warnings,
      ...ending,
      ...(stop ? [] : uncheckedErrors(run)),
      leftBehind,
    ])
      if (finding) story.note(finding);

    const { findings, costs, launches, timeline, omittedSteps } = story.told();
    const hasFailed = stop ? stop.status === 'failed' : code !== 0;
    const isWrong = findings.some(isError) && stop?.status !== 'cancelled';
    const omitted = {
      launches: story.launchCount - launches.length,
      steps: omittedSteps,
      outputBytes:
        Math.max(0, stdout.bytes - MOST_KEPT_OUTPUT) + Math.max(0, stderr.bytes - MOST_KEPT_OUTPUT),
    };
    return {
      status:
        hasFailed || launches.some(({ status }) => status === 'failed')
          ? 'failed'
          : isWrong
            ? 'wrong'
            : (stop?.status ?? 'ok'),
      ranOn: 'replay',
      findings,
      costs,
      program: {
        stdout: stdout.text(),
        stderr: stderr.text(),
        exitCode: stop ? null : code,
        launches,
        buffers: run.pictures?.describe(run.buffers) ?? [],
        timeline,
        ...(Object.values(omitted).some(Boolean) && { omitted }),
        ...(run.timesItself && { timesItself: true }),
        confinement: this.scratch.confinement,
      },
    };
  }
}

interface Extras {
  pictures?: BufferPictures;
  solution?: Execution['solution'];
  blockLimits?: Execution['blockLimits'];
  onCall?: (run: Execution) => void;
  /** While the folder is still there. */
  onEnd?: (workingFolder: string) => void;
}

export async function runOnEmulator(
  addon: Addon,
  built: BuiltProgram,
  job: CheckJob,
  signal: AbortSignal,
  { pictures, solution, blockLimits, onCall, onEnd }: Extras,
): Promise<ProgramRun> {
  try {
    const hasSeveralFiles = usersFilesOf(job.program).length > 1;
    const run = new Execution(
      addon,
      built,
      job.options,
      await addon.openProgram(),
      hasSeveralFiles,
      pictures,
    );
    run.solution = solution;
    run.blockLimits = blockLimits ?? run.blockLimits;
    await loadModules(run);
    return await Scratch.with(job.options.sandbox === true, (scratch) =>
      new ProgramRunner(addon, run, job, scratch)
        .finish(signal, () => onCall?.(run))
        .finally(() => onEnd?.(scratch.pathOf(WORKING_FOLDER))),
    );
  } catch (error) {
    // The emulator cannot read its device code, or has no room for it.
    const { status, finding } = stopFor(error);
    return runWithout(status, finding ? [finding] : []);
  } finally {
    await addon.closeProgram();
  }
}
