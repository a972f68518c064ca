import { InputError } from '#common/errors';
import {
  readCompilation,
  unusableConstants,
  type Compilation,
  type Diagnostic,
} from '#common/kernels/compilation';
import { launchConstantsIn, orderFor, signatureOf, type CompileOrder } from '#common/kernels/order';
import { withConstants } from '#common/kernels/source';
import { libraryVersion, type Cuda, type Gpu } from '#common/machine';
import type { Params } from '#common/params/param';
import { explain, lackOfLibrary } from '#common/planning/availability';
import type { Job, SourceFile } from '#common/protocol/engine';
import { MOST_SWEEP_POINTS } from '#common/sweep';
import type { CompilerOutput } from '../addon';
import { CompilerStopped, type CompilerProcesses } from './processes';
import { SharedWork } from './shared-work';

/** Without a GPU, code is compiled for the first cards that have most of today's features. */
const USUAL_ARCHITECTURE = 'sm_80';

export type Built = Compilation & { cubin?: Uint8Array };

/** Compiles users' own kernels, and remembers enough of them for the largest sweep. */
export class Compiler {
  private readonly builds = new SharedWork<Built>(MOST_SWEEP_POINTS);

  constructor(
    private readonly processes: CompilerProcesses,
    private readonly files: () => SourceFile[],
    private readonly cuda: Cuda,
  ) {}

  /** The one way to the compiler, and so the one place that must ask whether the code is trusted. */
  async compile(
    { request: { experiment, kernel }, options }: Job,
    params: Params,
    gpu: Gpu | undefined,
    signal: AbortSignal,
  ): Promise<Built> {
    if (!kernel || !options.trustKernel)
      throw new InputError('No kernel has been given to compile.');
    const lack = lackOfLibrary(this.cuda, 'nvrtc');
    if (lack) throw new InputError(explain(lack));
    const architecture = gpu
      ? `sm_${gpu.major}${gpu.minor}${gpu.major === 9 ? 'a' : ''}`
      : USUAL_ARCHITECTURE;
    const source = withConstants(kernel.source, params);
    const key = JSON.stringify([experiment, params.type, architecture, source]);
    return this.builds.get(key, signal, (unwanted) =>
      this.build(experiment, source, params, architecture, unwanted).catch((error: unknown) => {
        if (!(error instanceof CompilerStopped)) throw error;
        return { architecture, diagnostics: [{ severity: 'error', message: error.message }] };
      }),
    );
  }

  /** Asks for each launch constant that the source mentions, and again without those that it lacks. */
  private async build(
    experiment: string,
    source: string,
    params: Params,
    architecture: string,
    signal: AbortSignal,
  ): Promise<Built> {
    const files = this.files();
    const warnings: Diagnostic[] = [];
    for (let asked = launchConstantsIn(source); ;) {
      const order = orderFor(files, experiment, source, params, architecture, asked);
      const { cubin, ...output } = await this.compileOrder(order, signal);
      const unusable = unusableConstants(output.log, source, asked);
      if (unusable.length === 0) {
        const signature = signatureOf(files, experiment);
        const { diagnostics, compiled } = readCompilation(output, {
          experiment,
          source,
          signature,
        });
        return { architecture, cubin, compiled, diagnostics: [...diagnostics, ...warnings] };
      }
      warnings.push(...unusable.flatMap(({ warning }) => warning ?? []));
      asked = asked.filter((name) => !unusable.some((each) => each.name === name));
    }
  }

  private async compileOrder(order: CompileOrder, signal: AbortSignal): Promise<CompilerOutput> {
    // NVRTC's own cache is a folder, which the compiler may not open. It came with version 12.9.
    const noCache = /^12\.[0-8]$/.test(libraryVersion(this.cuda, 'nvrtc')) ? [] : ['--no-cache'];
    const compileWith = (...more: string[]): Promise<CompilerOutput> =>
      this.processes.compile(
        { ...order, options: [...order.options, ...noCache, ...more] },
        signal,
      );
    // Only a verbose log has the registers, but the assembler's errors are missing from it.
    const first = await compileWith('--ptxas-options=--verbose');
    return first.ptx || /error|fatal/.test(first.log) ? first : compileWith();
  }
}
