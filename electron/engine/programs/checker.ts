/** Checks whole programs, and keeps the last one's buffers for its heatmaps. */
import { createHash } from 'node:crypto';
import { InputError } from '#common/base/errors';
import { plural } from '#common/base/format';
import type { BuildFailure } from '#common/compiling/programs/build-findings';
import { checkJobSchema, type CheckJob, type DataFile, type Program } from '#common/model/program';
import { runWithout, type BufferLayout, type ProgramRun } from '#common/model/program-run';
import type { Tile, Window } from '#common/model/tile';
import { noteOn, type Unavailability } from '#common/model/unavailability';
import { noClangOn } from '#common/planning/availability';
import type { Addon } from '../addon/addon';
import { installedClang } from '../compiling/find-clang';
import { SharedWork } from '../compiling/shared-work';
import { freeHostBytes, mostPictureBytes } from '../machine/environment';
import { BufferPictures, type Moment } from './buffer-pictures';
import { buildProgram, type BuiltProgram } from './build';
import { runOnEmulator } from './run-program';
import { withRunOnGpu, type Card } from './on-gpu';
import { filesWrittenIn } from './written-files';

const MOST_BUILDS_KEPT = 8;
const PROGRESS_EVERY_MS = 100;
const NOT_ON_WINDOWS: Unavailability = {
  code: 'unsupported',
  reason: 'Whole programs are checked on Linux and macOS.',
  remedy:
    'On Windows, install Warpscope inside WSL, or try the kernel alone with "warpscope run --kernel".',
};

const keyOf = (value: unknown): string =>
  createHash('sha256').update(JSON.stringify(value)).digest('hex');
/** The same job may come with its fields in another order. */
const jobKey = (job: CheckJob): string => keyOf(checkJobSchema.parse(job));
const unavailable = (unavailability: Unavailability): BuildFailure => ({
  status: 'unavailable',
  findings: [noteOn(unavailability)],
});

export class ProgramChecker {
  private readonly builds = new SharedWork<BuiltProgram | BuildFailure>(MOST_BUILDS_KEPT);
  private kept: { key: string; pictures: BufferPictures } | undefined;

  constructor(private readonly addon: Addon) {}

  /** Whoever calls this has the user's word that the code is trusted. */
  async build(
    { args: _, ...program }: Program,
    sandbox: boolean,
    signal: AbortSignal,
  ): Promise<BuiltProgram | BuildFailure> {
    if (process.platform === 'win32') return unavailable(NOT_ON_WINDOWS);
    const clang = await installedClang();
    if (!clang) return unavailable(noClangOn(process.platform));
    return this.builds.get(keyOf([program, sandbox]), signal, (unwanted) =>
      buildProgram(program, clang.program, sandbox, unwanted),
    );
  }

  /** With a card, it is then also run for real. */
  async check(
    job: CheckJob,
    card: Card | undefined,
    signal: AbortSignal,
    progress: (label: string) => void,
  ): Promise<{ run: ProgramRun; files: DataFile[] }> {
    let files: DataFile[] = [];
    const onEnd = (folder: string) => (files = filesWrittenIn(folder, job.data ?? []));
    const replayed = await this.replay(job, signal, { progress, onEnd });
    const wrote = files.map(({ name }) => name);
    const run = {
      ...replayed,
      program: { ...replayed.program, ...(wrote.length > 0 && { wrote }) },
    };

    if (!card || !job.options.trustProgram || process.platform === 'win32') return { run, files };
    progress('Building and running for the GPU');
    const real = await withRunOnGpu(run, job, card, signal).catch((error: unknown) => {
      if (!signal.aborted) throw error;
      return run;
    });
    return { run: real, files };
  }

  private async replay(
    job: CheckJob,
    signal: AbortSignal,
    {
      progress,
      onEnd,
      only,
    }: {
      progress?: (label: string) => void;
      onEnd?: (workingFolder: string) => void;
      only?: Moment;
    },
  ): Promise<ProgramRun> {
    if (!job.options.trustProgram) {
      const message =
        'A program runs with your rights, so it runs only when you ask. Read it first.';
      return runWithout('skipped', [{ code: 'untrusted-program', severity: 'note', message }]);
    }
    progress?.('Building');
    const built = await this.build(job.program, job.options.sandbox === true, signal).catch(
      (error: unknown): BuildFailure => {
        if (!signal.aborted) throw error;
        return { status: 'cancelled', findings: [] };
      },
    );
    if ('status' in built) return runWithout(built.status, built.findings);

    await this.forget();
    const pictures = new BufferPictures(
      this.addon,
      Math.min(mostPictureBytes(), freeHostBytes() / 8),
      only,
    );
    this.kept = { key: jobKey(job), pictures };
    progress?.('Running');
    let toldAt = 0;
    return runOnEmulator(this.addon, built, job, signal, {
      pictures,
      onEnd,
      onCall({ story }) {
        if (story.launchCount === 0 || performance.now() - toldAt < PROGRESS_EVERY_MS) return;
        toldAt = performance.now();
        progress?.(`Running: ${plural(story.launchCount, 'kernel')} launched`);
      },
    });
  }

  /** A moment that was not kept, or is of another program, is had by running the program up to it. */
  async tile(
    job: CheckJob,
    moment: Moment,
    layout: BufferLayout,
    window: Window,
    signal: AbortSignal,
  ): Promise<Tile> {
    const fromKept = async () =>
      this.kept?.key === jobKey(job) ? this.kept.pictures.tile(moment, layout, window) : undefined;
    const known = await fromKept();
    if (known) return known;
    const {
      findings: [first],
      status,
    } = await this.replay(job, signal, { only: moment });
    const tile = await fromKept();
    if (tile) return tile;
    signal.throwIfAborted();
    throw new InputError(
      status !== 'cancelled' && status !== 'ok' && first
        ? first.message
        : 'The program has no such buffer after that launch.',
    );
  }

  forget(): Promise<void> {
    this.kept = undefined;
    return this.addon.forgetKept();
  }
}
