/** Works out the open problem's right answer by running its reference.cu, on the GPU or the emulator. */
import { findingOf } from '#common/compiling/compilation';
import { launchOf } from '#common/model/geometry';
import { problemOf } from '#common/model/problems/catalogue';
import { REFERENCE } from '#common/model/problems/from-definition';
import type { Job } from '#common/model/request-schema';
import type { Spec } from '#common/model/run';
import { explain } from '#common/model/unavailability';
import { kernelOf, launchParamsOf } from '#common/model/variants';
import { blockLimitsFor } from '#common/planning/replay-scope';
import type { Addon, Handle, Poison } from '../addon/addon';
import { emulatorPass } from '../addon/emulator-pass';
import { BadReference } from '../addon/faults';
import { withTimeLimit } from '../addon/time-limit';
import type { KernelLoader } from '../compiling/kernel-loader';

async function passOnGpu(addon: Addon, handle: Handle, poison: Poison, job: Job): Promise<void> {
  await addon.begin(handle, poison);
  await withTimeLimit(addon, job.options.budgetSeconds).work(handle, 0, await addon.units(handle));
}

async function passOnEmulator(
  addon: Addon,
  handle: Handle,
  poison: Poison,
  { options }: Job,
  signal: AbortSignal,
): Promise<void> {
  const { budgetSeconds } = options;
  const scope = {
    analysed: [],
    skipsOthers: false,
    // The problem's own kernel is not what the limit is there to catch.
    ...blockLimitsFor(options, Infinity, false),
  };
  const outcome = await emulatorPass(addon, handle, { scope, poison, budgetSeconds, signal });
  if (!outcome)
    throw new BadReference(
      'is too slow to replay at this size. Use a smaller size, or raise the budget',
    );
  if (outcome.stopped)
    throw new BadReference('has a mistake that stops it. "warpscope problem test" shows where');
}

/** `open` is any run on the open problem, with the place where plain kernels run. */
export async function runReference(
  loader: KernelLoader,
  job: Job,
  open: Spec,
  signal: AbortSignal,
): Promise<void> {
  const { addon } = loader;
  const spec = { ...open, variant: REFERENCE };
  if (!kernelOf(job.request, REFERENCE, spec.params)) throw new BadReference('is missing');
  const { compiled, diagnostics, noReplay } = await loader.compile(job, spec, signal);
  if (noReplay && spec.ranOn === 'replay')
    throw new BadReference(`cannot be replayed. ${explain(noReplay).replace(/\.$/, '')}`);
  if (!compiled)
    throw new BadReference(`does not compile. ${diagnostics.map(findingOf)[0]?.message}`);

  const launch = launchOf(
    problemOf(spec).domain(spec.params),
    launchParamsOf(spec),
    compiled.launch,
  );
  const loadable = await loader.loadable(job, { ...spec, launch }, signal);
  const hasOutput = loadable.native.layout.arrays.some(({ role }) => role === 'out');
  const handle = await addon.prepare(loadable);
  for (const poison of hasOutput
    ? (['impossible', 'ordinary'] as const)
    : (['impossible'] as const)) {
    await (spec.ranOn === 'gpu' ? passOnGpu : passOnEmulator)(addon, handle, poison, job, signal);
    const unwritten = await addon.adoptReference(handle);
    if (unwritten)
      throw new BadReference(
        `leaves cells of ${unwritten} unwritten. Write them all, or give the array the role inout or sum`,
      );
  }
  await addon.release(handle);
}
