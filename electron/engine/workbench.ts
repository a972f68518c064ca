import type { Facilities } from '#common/model/machine';
import { type Target } from '#common/planning/availability';
import type { FreeMemory } from '#common/planning/memory';
import type { Job } from '#common/model/request-schema';
import type { Kernel, Spec } from '#common/model/run';
import { type Addon, type Loadable } from './addon/addon';
import { redZoneFor } from './running/batches';
import { freeHostBytes, mostPictureBytes } from './machine/environment';
import { KeptPictures } from './pictures/kept-pictures';
import { runReference } from './checking/reference';
import { ProgramChecker } from './programs/checker';
import { KnownAnswers } from './checking/known-answers';
import { KernelLoader } from './compiling/kernel-loader';

/** The addon, with the state that it holds: the selected GPU, and the open problem. */
export class Workbench {
  private readonly answers: KnownAnswers;
  readonly kernels: KernelLoader;
  readonly pictures: KeptPictures;
  readonly programs: ProgramChecker;
  private selected: number | undefined;
  isOpen = false;
  /** What was free before the open problem took its share. */
  private readonly freeMemoryByGpu = new Map<number | undefined, FreeMemory>();
  /** Counts the problems that have been closed. A handle lasts while this stays the same. */
  generation = 0;
  /** For an open problem that has no reference in native code. */
  private reference: { spec: Spec; run?: Promise<void> } | undefined;

  constructor(
    readonly addon: Addon,
    readonly facilities: Facilities,
    readonly profiling: boolean,
  ) {
    this.kernels = new KernelLoader(addon, facilities);
    this.programs = new ProgramChecker(addon);
    this.answers = new KnownAnswers(addon);
    this.pictures = new KeptPictures(addon, mostPictureBytes());
  }

  /** Opens the problem that these runs share. */
  async open([first, ...others]: [Spec, ...Spec[]], { ordinal }: Target): Promise<void> {
    // Red zones would hide overruns from compute-sanitizer.
    const redZone = this.profiling ? 0 : redZoneFor([first, ...others]);
    await this.close();
    this.isOpen = true;
    this.selected = ordinal ?? this.selected;
    if (ordinal !== undefined) await this.addon.selectGpu(ordinal);
    const spec = this.kernels.nativeSpec({
      ...first,
      ranOn: ordinal === undefined ? 'replay' : 'gpu',
    });
    await this.addon.open(spec, redZone, ordinal !== undefined);
    if (!spec.native.experiment) this.reference = { spec };
  }

  async requireReference(job: Job, signal: AbortSignal): Promise<void> {
    const { reference } = this;
    if (!reference) return;
    const run = () => runReference(this.kernels, job, reference.spec, signal);
    await (reference.run ??= this.answers.provide(job, reference.spec, run));
  }

  async close(): Promise<void> {
    this.generation++;
    this.reference = undefined;
    await this.addon.close();
    this.isOpen = false;
  }

  async freeMemoryOn(ordinal: number | undefined): Promise<FreeMemory> {
    const known = this.freeMemoryByGpu.get(ordinal);
    if (known && this.isOpen) return known;
    const gpu =
      ordinal === undefined ? 0 : await this.onGpu(ordinal, () => this.addon.freeGpuBytes());
    const isShared = ordinal !== undefined && this.facilities.gpus[ordinal]?.integrated;
    const freeMemory = { host: freeHostBytes(), gpu, isShared };
    this.freeMemoryByGpu.set(ordinal, freeMemory);
    return freeMemory;
  }

  async kernelFacts(spec: Loadable, ordinal = 0): Promise<Kernel | undefined> {
    const facts = await this.onGpu(ordinal, () => this.addon.kernelFacts(spec));
    if (!facts) return undefined;
    const { registers, sharedBytes, localBytes, maxThreadsPerBlock } = facts;
    return { registers, sharedBytes, localBytes, maxThreadsPerBlock };
  }

  /** The three jobs are queued at once, so no job of a run under way can come between them. */
  private async onGpu<Result>(ordinal: number, job: () => Promise<Result>): Promise<Result> {
    const [, result] = await Promise.all([
      this.addon.selectGpu(ordinal),
      job(),
      this.addon.selectGpu(this.selected ?? ordinal),
    ]);
    return result;
  }
}
