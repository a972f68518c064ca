import { InputError, messageOf } from '#common/base/errors';
import { readClangCompilation } from '#common/compiling/clang-compilation';
import { clangOrderFor, type SystemHeaders } from '#common/compiling/clang-input';
import {
  readCompilation,
  compiledSourceOf,
  unusableConstants,
  type Compiled,
  type CompiledSource,
} from '#common/compiling/compilation';
import {
  type Diagnostic,
  clangMessages,
  nvrtcMessages,
  type MessageReader,
} from '#common/compiling/messages';
import { launchConstantsIn, orderFor, type CompileOrder } from '#common/compiling/compiler-input';
import { needsHostHeaders } from '#common/compiling/host-code';
import { jointVerdict, type JointVerdict } from '#common/compiling/joint-verdict';
import { libraryVersion, type Cuda, type Gpu } from '#common/model/machine';
import type { Params } from '#common/base/params/param';
import { whyNoLibrary, noClangOn } from '#common/planning/availability';
import { explain } from '#common/model/unavailability';
import type { Job } from '#common/model/request-schema';
import type { SourceFile } from '#common/model/source/source-file';
import { MOST_SWEEP_POINTS } from '#common/model/sweep';
import type { CompilerOutput } from '../addon/addon';
import { installedClang } from './find-clang';
import {
  CompilerStopped,
  GRADING_LIMITS,
  type CompileLimits,
  type CompilerProcesses,
} from './processes';
import { SharedWork } from './shared-work';
import { systemHeadersOf } from './system-headers';
import { preludeOf, signatureOf } from '#common/compiling/signature';
import { problemOf } from '#common/model/problems/catalogue';
import type { Problem } from '#common/model/problems/problem';
import type { Spec } from '#common/model/run';
import { isBuiltInKernel, kernelOf, needsTrust } from '#common/model/variants';
import { buildNameOf } from '#common/compiling/built-in-kernels';
import { withCopies } from '#common/compiling/ptx/copies';
import type { Built, BuiltInKernels, GpuCode } from './built-in-kernels';

/** Without a GPU, code is compiled for the first cards that have most of today's features. */
const USUAL_ARCHITECTURE = 'sm_80';

/** One compiler's log for an order, and what it makes of a source with no more to ask for. */
type Attempt = (
  order: CompileOrder,
) => Promise<{ log: string; read: (subject: CompiledSource) => JointVerdict }>;

/** The driver compiles the traced copy when it is first wanted, and must not take long over it. */
const LONGEST_TRACED_PTX = 2 ** 18;

/** It may keep state between blocks, or wait for others, so it is never run in slices. */
function gpuCodeOf({ kernel }: Problem, image: Uint8Array, compiled: Compiled): GpuCode {
  const { entry, setUpEntry } = compiled;
  if (compiled.ptx.length > LONGEST_TRACED_PTX) return { image, entry, setUpEntry };
  const { ptx, tracedEntry } = withCopies(compiled.ptx, kernel?.name ?? '', { sliced: false });
  return { image, entry, setUpEntry, tracedEntry, tracedImage: tracedEntry && ptx };
}

/** Compiles plain kernels, and remembers enough of them for the largest sweep. */
export class Compiler {
  private readonly builds = new SharedWork<Built>(MOST_SWEEP_POINTS);
  /** A class's kernels are each needed only briefly, so its size need not show in the memory. */
  private readonly gradedBuilds = new SharedWork<Built>(64);

  constructor(
    private readonly processes: CompilerProcesses,
    private readonly files: () => SourceFile[],
    private readonly cuda: Cuda,
    private readonly builtIn?: BuiltInKernels,
  ) {}

  /** The one way to the compiler, and so the one place that must ask whether the code is trusted. */
  async compile(
    { request, options }: Job,
    { variant, params }: Pick<Spec, 'variant' | 'params'>,
    gpu: Gpu | undefined,
    signal: AbortSignal,
  ): Promise<Built> {
    const kernel = kernelOf(request, variant, params);
    if (!kernel || (needsTrust({ ...request, variant }) && !options.trustKernel))
      throw new InputError('No kernel has been given to compile.');
    const problem = problemOf(request);
    const ready = isBuiltInKernel({ ...request, variant })
      ? this.builtIn?.find(buildNameOf(problem, variant, params), gpu !== undefined)
      : undefined;
    if (ready) return ready;

    const [clang, noNvrtc] = [await installedClang(), whyNoLibrary(this.cuda, 'nvrtc')];
    const isForMarks = Boolean(options.grading && clang && !gpu);
    const noClang = noClangOn(process.platform);
    if (noNvrtc && !clang) throw new InputError(explain(gpu ? noNvrtc : noClang));
    const architecture = gpu
      ? `sm_${gpu.major}${gpu.minor}${gpu.major === 9 ? 'a' : ''}`
      : USUAL_ARCHITECTURE;
    const { source } = kernel;
    const key = JSON.stringify([
      signatureOf(problem),
      preludeOf(problem, params),
      architecture,
      Boolean(gpu),
      source,
    ]);

    const builds = options.grading ? this.gradedBuilds : this.builds;
    return builds.get(key, signal, async (unwanted) => {
      const build = (attempt: Attempt, messagesIn: MessageReader): Promise<JointVerdict> =>
        this.build(problem, source, params, architecture, attempt, messagesIn);
      // A clang that has stopped working must not keep a kernel from the GPU.
      const withoutClang = (error: unknown): JointVerdict => {
        if (unwanted.aborted || noNvrtc || isForMarks) throw error;
        return { diagnostics: [], noReplay: { ...noClang, reason: messageOf(error) } };
      };
      const limits = isForMarks ? GRADING_LIMITS : undefined;
      const { cubin, ...verdict } = await jointVerdict(gpu ? 'nvrtc' : 'clang', {
        nvrtc:
          noNvrtc || isForMarks ? undefined : () => build(this.byNvrtc(unwanted), nvrtcMessages),
        clang:
          clang &&
          (() =>
            build(this.byClang(clang.program, unwanted, limits), clangMessages).catch(
              withoutClang,
            )),
        noClang,
      });
      const { compiled } = verdict;
      const onGpu = gpu && cubin && compiled && gpuCodeOf(problem, cubin, compiled);
      return { architecture, ...verdict, onGpu };
    });
  }

  /** Asks for each launch constant that the source mentions, and again without those that it lacks. */
  private async build(
    problem: Problem,
    source: string,
    params: Params,
    architecture: string,
    attempt: Attempt,
    messagesIn: MessageReader,
  ): Promise<JointVerdict> {
    const files = this.files();
    const warnings: Diagnostic[] = [];
    try {
      for (let asked = launchConstantsIn(source); ;) {
        const { log, read } = await attempt(
          orderFor(files, problem, source, params, architecture, asked),
        );
        const unusable = unusableConstants(log, source, asked, messagesIn);
        if (unusable.length === 0) {
          const verdict = read(compiledSourceOf(problem, source));
          return { ...verdict, diagnostics: [...verdict.diagnostics, ...warnings] };
        }
        warnings.push(...unusable.flatMap(({ warning }) => warning ?? []));
        asked = asked.filter((name) => !unusable.some((each) => each.name === name));
      }
    } catch (error) {
      if (!(error instanceof CompilerStopped)) throw error;
      return { diagnostics: [{ severity: 'error', message: error.message }] };
    }
  }

  private byClang(program: string, signal: AbortSignal, limits?: CompileLimits): Attempt {
    let system: SystemHeaders | undefined;
    return async (order) => {
      const compile = () =>
        this.processes.compile(clangOrderFor(order, program, system), signal, limits);
      let output = await compile();
      if (!system && needsHostHeaders(order.source, clangMessages(output.log, order.source))) {
        system = await systemHeadersOf(program);
        if (system) output = await compile();
      }
      const hasHostHeaders = system !== undefined;
      return {
        log: output.log,
        read: (subject) => readClangCompilation(output, { ...subject, hasHostHeaders }),
      };
    };
  }

  private byNvrtc(signal: AbortSignal): Attempt {
    return async (order) => {
      const { cubin, ...output } = await this.compileOrder(order, signal);
      return {
        log: output.log,
        read: (subject) => ({ cubin, ...readCompilation(output, subject) }),
      };
    };
  }

  private async compileOrder(order: CompileOrder, signal: AbortSignal): Promise<CompilerOutput> {
    // NVRTC's own cache is a folder, which the compiler may not open. It came with version 12.9.
    const nvrtc = libraryVersion(this.cuda, 'nvrtc');
    const noCache = /^12\.[0-8]$/.test(nvrtc) ? [] : ['--no-cache'];
    const compileWith = (...more: string[]): Promise<CompilerOutput> =>
      this.processes.compile(
        { ...order, nvrtc, options: [...order.options, ...noCache, ...more] },
        signal,
      );
    // Only a verbose log has the registers, but the assembler's errors are missing from it.
    const first = await compileWith('--ptxas-options=--verbose');
    return first.ptx || /error|fatal/.test(first.log) ? first : compileWith();
  }
}
