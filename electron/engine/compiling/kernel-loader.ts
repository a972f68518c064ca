import path from 'node:path';
import type { Facilities } from '#common/model/machine';
import { chooseTarget } from '#common/planning/availability';
import { dynamicSharedBytes } from '#common/planning/plain-kernel';
import type { Job } from '#common/model/request-schema';
import type { Spec } from '#common/model/run';
import { type Addon, type Loadable } from '../addon/addon';
import { BuiltInKernels, type Built } from './built-in-kernels';
import { Compiler } from './compiler';
import { CompilerProcesses } from './processes';
import { isBuiltInKernel, isPlainKernel, kernelOf } from '#common/model/variants';
import { constantInputsOf } from '#common/model/source/constant-inputs';
import { nativeSpec } from '../addon/native-spec';

/** From a run to what the addon is given for it. For a plain kernel, that includes its code. */
export class KernelLoader {
  private readonly compiler: Compiler;

  constructor(
    readonly addon: Addon,
    private readonly facilities: Facilities,
  ) {
    const processes = new CompilerProcesses(path.join(__dirname, 'compiler.cjs'));
    const builtIn = new BuiltInKernels(__dirname);
    this.compiler = new Compiler(processes, () => addon.sources(), facilities.cuda, builtIn);
  }

  compile(job: Job, spec: Pick<Spec, 'variant' | 'params'>, signal: AbortSignal): Promise<Built> {
    const { gpu } = chooseTarget(this.facilities, job.options.device).machine;
    return this.compiler.compile(job, spec, gpu, signal);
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
        modulesPtx: isBuiltInKernel(spec) ? undefined : [compiled.ptx],
        parameters: replayable?.parameters ?? [],
        isBuiltIn: isBuiltInKernel(spec),
        takesScratch: compiled.takesScratch ?? false,
      },
    };
  }

  nativeSpec(spec: Spec): Loadable {
    return nativeSpec(spec, this.facilities.variants);
  }
}
