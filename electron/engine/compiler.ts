import { InputError } from '#common/errors';
import { readCompilation, type Compilation } from '#common/kernels/compilation';
import { lineThatReachesOut, orderFor, signatureOf } from '#common/kernels/order';
import { withConstants } from '#common/kernels/source';
import { libraryVersion, type Cuda, type Gpu } from '#common/machine';
import type { Params } from '#common/params/param';
import { explain, lackOfLibrary } from '#common/planning/availability';
import type { Job, SourceFile } from '#common/protocol/engine';
import { MOST_SWEEP_POINTS } from '#common/sweep';
import type { Addon } from './addon';
import { includeFolders } from './environment';

/** Without a GPU, code is compiled for the first cards that have most of today's features. */
const USUAL_ARCHITECTURE = 'sm_80';

export type Built = Compilation & { cubin?: Uint8Array };

/** Compiles users' own kernels, and remembers enough of them for the largest sweep. */
export class Compiler {
  private readonly cache = new Map<string, Promise<Built>>();
  private files: SourceFile[] | undefined;

  constructor(
    private readonly addon: Addon,
    private readonly cuda: Cuda,
  ) {}

  /** The one way to the compiler, and so the one place that must ask whether the code is trusted. */
  compile(
    { request: { experiment, kernel }, options }: Job,
    params: Params,
    gpu?: Gpu,
  ): Promise<Built> {
    if (!kernel || !options.trustKernel)
      throw new InputError('No kernel has been given to compile.');
    const architecture = gpu
      ? `sm_${gpu.major}${gpu.minor}${gpu.major === 9 ? 'a' : ''}`
      : USUAL_ARCHITECTURE;
    const source = withConstants(kernel.source, params);
    const key = JSON.stringify([experiment, params.type, architecture, source]);
    const built = this.cache.get(key) ?? this.build(experiment, source, params, architecture);
    // A map keeps its order, so the first key is the one that has gone unused for longest.
    this.cache.delete(key);
    this.cache.set(key, built);
    if (this.cache.size > MOST_SWEEP_POINTS)
      this.cache.delete(this.cache.keys().next().value ?? '');
    built.catch(() => this.cache.delete(key));
    return built;
  }

  private async build(
    experiment: string,
    source: string,
    params: Params,
    architecture: string,
  ): Promise<Built> {
    const lack = lackOfLibrary(this.cuda, 'nvrtc');
    if (lack) throw new InputError(explain(lack));
    const line = lineThatReachesOut(source);
    if (line) {
      const message = 'A kernel may only include headers of the CUDA toolkit, by their plain names';
      return { architecture, diagnostics: [{ severity: 'error', message, line }] };
    }
    const files = (this.files ??= this.addon.sources());
    const order = orderFor(files, experiment, source, params, architecture);
    order.options.push(...includeFolders().map((folder) => `--include-path=${folder}`));
    // Only a verbose log has the registers, and NVRTC's own cache would leave them out.
    const verbose = [
      '--ptxas-options=--verbose',
      ...(/^12\.[0-8]$/.test(libraryVersion(this.cuda, 'nvrtc')) ? [] : ['--no-cache']),
    ];
    const first = await this.addon.compile({ ...order, options: [...order.options, ...verbose] });
    // The assembler's errors are missing from such a log.
    const { cubin, ...output } =
      first.ptx || /error|fatal/.test(first.log) ? first : await this.addon.compile(order);
    return {
      architecture,
      cubin,
      ...readCompilation(output, { experiment, source, signature: signatureOf(files, experiment) }),
    };
  }
}
