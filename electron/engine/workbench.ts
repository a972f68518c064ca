import path from 'node:path';
import type { Facilities } from '#common/model/machine';
import type { ProgramOutline } from '#common/model/facts';
import { chooseTarget, whyNoClang, type Target } from '#common/planning/availability';
import { type Unavailability } from '#common/model/unavailability';
import type { FreeMemory } from '#common/planning/memory';
import { dynamicSharedBytes } from '#common/planning/plain-kernel';
import { planRequest, type Plan } from '#common/planning/plan';
import type { Job } from '#common/model/request-schema';
import type { Kernel, Spec } from '#common/model/run';
import { isFault, type Addon, type Loadable } from './addon/addon';
import { redZoneFor } from './running/batches';
import { BuiltInKernels, type Built } from './compiling/built-in-kernels';
import { Compiler } from './compiling/compiler';
import { CompilerProcesses } from './compiling/processes';
import { freeHostBytes, mostPictureBytes } from './machine/environment';
import { KeptPictures } from './pictures/kept-pictures';
import { isBuiltInKernel, isPlainKernel, kernelOf } from '#common/model/variants';
import { nativeSpec } from './addon/native-spec';
import { runReference } from './checking/reference';
import { ProgramChecker } from './programs/checker';
import { KnownAnswers } from './checking/known-answers';
import { constantInputsOf } from '#common/model/source/constant-inputs';
import { InputError } from '#common/base/errors';
import { solutionProgram, withSignature } from '#common/compiling/programs/solution-program';
import { problemOf } from '#common/model/problems/catalogue';
import { withConstants } from '#common/model/source/own-kernel';
import type { Outcome } from '#common/planning/planner';

/** The addon, with the state that it holds: the selected GPU, and the open problem. */
export class Workbench {
  private readonly compiler: Compiler;
  private readonly answers: KnownAnswers;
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
    const processes = new CompilerProcesses(path.join(__dirname, 'compiler.cjs'));
    this.compiler = new Compiler(
      processes,
      () => addon.sources(),
      facilities.cuda,
      new BuiltInKernels(__dirname),
    );
    this.programs = new ProgramChecker(addon);
    this.answers = new KnownAnswers(addon);
    this.pictures = new KeptPictures(addon, mostPictureBytes());
  }

  /**
   * After a cancel, a kernel that has not been compiled stands as `cancelled`. A plan for a `server`
   * is only a preview: it counts on all the memory there, and knows no kernel's registers.
   */
  async plan(
    job: Job,
    signal: AbortSignal,
    server?: Facilities,
  ): Promise<{ target: Target; freeMemory: FreeMemory; plans: Plan[] }> {
    const { request, options } = job;
    const facilities = server ?? this.facilities;
    const target = chooseTarget(facilities, options.device);
    const freeMemory = server
      ? { host: server.system.memoryBytes, gpu: target.machine.gpu?.memoryBytes ?? 0 }
      : await this.freeMemoryOn(target.ordinal);
    const here = server ? { request, options: { ...options, device: 'cpu' } } : job;
    const compile = (spec: Spec): Promise<Built | undefined> =>
      this.compile(here, spec, signal).catch((error: unknown) => {
        if (signal.aborted) return undefined;
        throw error;
      });
    const plans = await planRequest(request, {
      variants: facilities.variants,
      target,
      freeMemory,
      inspect: (spec) => this.addon.inspect(this.nativeSpec(spec), target.machine.gpu?.sms ?? 1),
      kernelOf: async (spec) =>
        server ? undefined : this.kernelOf(await this.loadable(job, spec, signal), target.ordinal),
      whyNoClang: whyNoClang(this.facilities),
      outlineOf: ({ ptx, entry }) => this.outlineOf(ptx, entry),
      buildSolution: (spec) =>
        this.solutionOutcome(job, spec, signal).catch((error: unknown) => {
          if (signal.aborted) return { status: 'cancelled', findings: [] };
          throw error;
        }),
      trusted: options.trustKernel ?? false,
      compile,
    });
    return { target, freeMemory, plans };
  }

  compile(job: Job, spec: Pick<Spec, 'variant' | 'params'>, signal: AbortSignal): Promise<Built> {
    return this.compiler.compile(
      job,
      spec,
      chooseTarget(this.facilities, job.options.device).machine.gpu,
      signal,
    );
  }

  /** A stranger's solution that is being graded is kept in a sandbox. */
  async buildSolution({ request, options }: Job, params: Spec['params'], signal: AbortSignal) {
    if (!request.kernel || !options.trustKernel)
      throw new InputError('No solution has been given to build.');
    const source = withConstants(request.kernel.source, params);
    const program = solutionProgram(this.addon.sources(), problemOf(request), source, params);
    const sandbox = options.grading === true;
    return { program, sandbox, built: await this.programs.build(program, sandbox, signal) };
  }

  /** A GPU may be able to run what the emulator cannot. */
  async solutionOutcome(
    job: Job,
    { params, ranOn }: Pick<Spec, 'params' | 'ranOn'>,
    signal: AbortSignal,
  ): Promise<Outcome> {
    const { built } = await this.buildSolution(job, params, signal);
    if (!('status' in built)) return { status: 'pending', findings: built.warnings };
    const findings = built.findings.map((finding) =>
      withSignature(problemOf(job.request), finding),
    );
    return {
      status: built.status === 'unavailable' && ranOn === 'gpu' ? 'pending' : built.status,
      findings,
    };
  }

  async loadable(job: Job, spec: Spec, signal: AbortSignal): Promise<Loadable> {
    const { onGpu, compiled, replayable } = isPlainKernel(spec)
      ? await this.compile(job, spec, signal)
      : {};
    const program =
      spec.ranOn === 'replay'
        ? replayable && {
            image: Buffer.from(replayable.ptx),
            entry: replayable.entry,
            setUpEntry: replayable.setUpEntry,
          }
        : onGpu;
    const loadable = this.nativeSpec(spec);
    if (!program || !compiled) return loadable;
    const kernel = kernelOf(job.request, spec.variant, spec.params);
    return {
      ...loadable,
      code: {
        ...program,
        sharedBytes: dynamicSharedBytes(kernel, compiled),
        constantInputs: constantInputsOf(loadable.native.layout, kernel?.source ?? ''),
        ownStream: !compiled.usesRandomStream,
        parameters: replayable?.parameters ?? [],
        isBuiltIn: isBuiltInKernel(spec),
        takesScratch: compiled.takesScratch ?? false,
      },
    };
  }

  /** Opens the problem that these runs share. */
  async open([first, ...others]: [Spec, ...Spec[]], { ordinal }: Target): Promise<void> {
    // Red zones would hide overruns from compute-sanitizer.
    const redZone = this.profiling ? 0 : redZoneFor([first, ...others]);
    await this.close();
    this.isOpen = true;
    this.selected = ordinal ?? this.selected;
    if (ordinal !== undefined) await this.addon.selectGpu(ordinal);
    const spec = this.nativeSpec({ ...first, ranOn: ordinal === undefined ? 'replay' : 'gpu' });
    await this.addon.open(spec, redZone, ordinal !== undefined);
    if (!spec.native.experiment) this.reference = { spec };
  }

  async requireReference(job: Job, signal: AbortSignal): Promise<void> {
    const { reference } = this;
    if (!reference) return;
    const run = () => runReference(this, job, reference.spec, signal);
    await (reference.run ??= this.answers.provide(job, reference.spec, run));
  }

  async close(): Promise<void> {
    this.generation++;
    this.reference = undefined;
    await this.addon.close();
    this.isOpen = false;
  }

  nativeSpec(spec: Spec): Loadable {
    return nativeSpec(spec, this.facilities.variants);
  }

  private async freeMemoryOn(ordinal: number | undefined): Promise<FreeMemory> {
    const known = this.freeMemoryByGpu.get(ordinal);
    if (known && this.isOpen) return known;
    const gpu =
      ordinal === undefined ? 0 : await this.onGpu(ordinal, () => this.addon.freeGpuBytes());
    const isShared = ordinal !== undefined && this.facilities.gpus[ordinal]?.integrated;
    const freeMemory = { host: freeHostBytes(), gpu, isShared };
    this.freeMemoryByGpu.set(ordinal, freeMemory);
    return freeMemory;
  }

  private outlineOf(ptx: string, entry: string): Promise<ProgramOutline | Unavailability> {
    return this.addon.outline(ptx, entry).catch((error: unknown) => {
      if (!isFault(error) || error.fault !== 'unavailable') throw error;
      return { code: 'unsupported', reason: `The emulator cannot load it. ${error.message}.` };
    });
  }

  private async kernelOf(spec: Loadable, ordinal = 0): Promise<Kernel | undefined> {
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
