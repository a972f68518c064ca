/** The ways to solve a problem: plain kernels from its folder or from the user, and native code. */
import type { Pair, Params } from '../base/params/param';
import type { Variant } from './machine';
import { problemOf, type OnProblem } from './problems/catalogue';
import { REFERENCE } from './problems/from-definition';
import type { LaunchParams } from './problems/standard-params';
import type { Request } from './request-schema';
import { CUSTOM, isOwnRun, withConstants, type OwnKernel } from './source/own-kernel';
import { STARTER_FILE, REFERENCE_FILE, PRELUDE_FILE } from './problems/definition';

type OfVariant = OnProblem & { variant: string };

/** Where in its problem's folder a plain kernel's text is, or for the user's own, where it starts. */
function fileOf(run: OfVariant): string | undefined {
  if (isOwnRun(run)) return STARTER_FILE;
  if (run.variant === REFERENCE) return REFERENCE_FILE;
  const isListed = problemOf(run).textbookKernels.some(({ name }) => name === run.variant);
  return isListed ? `kernels/${run.variant}.cu` : undefined;
}

/** A `__global__` function with the problem's arguments, which runs on a GPU or the emulator. */
export const isPlainKernel = (run: OfVariant): boolean => fileOf(run) !== undefined;

/** Whether it runs code that did not come with Warpscope. */
export const needsTrust = (run: OfVariant): boolean => isOwnRun(run) || run.problem !== undefined;

/** A textbook kernel that came with Warpscope, compiled. It is known to end, and to be right. */
export const isBuiltInKernel = (run: OfVariant): boolean => isPlainKernel(run) && !needsTrust(run);

/** Whether its launch is its own affair, which the block and grid controls leave alone. */
export const hasFixedLaunch = (run: OfVariant): boolean =>
  run.variant === REFERENCE ||
  problemOf(run).textbookKernels.some(({ name, fixed }) => name === run.variant && fixed);

export const carriesCode = ({ kernel, problem }: Request): boolean =>
  kernel !== undefined || problem !== undefined;

/** A plain kernel at one point of a request. */
export function kernelOf(request: Request, variant: string, point: Params): OwnKernel | undefined {
  const { kernel } = request;
  if (isOwnRun({ variant }))
    return kernel && { ...kernel, source: withConstants(kernel.source, point) };
  const source = problemOf(request).files[fileOf({ ...request, variant }) ?? ''];
  return source === undefined ? undefined : { source };
}

/** `native` is what the addon has, for all problems. */
export function variantsOf(on: OnProblem, native: Variant[]): Variant[] {
  const { name: experiment, kernel, textbookKernels, files } = problemOf(on);
  const plain = (name: string, kind: Variant['kind'], summary: string): Variant => ({
    ...{ experiment, name, kind, summary },
    sources: [
      fileOf({ ...on, variant: name }) ?? '',
      ...(PRELUDE_FILE in files ? [PRELUDE_FILE] : []),
    ],
    plain: true,
    ownStream: false,
    built: true,
  });
  const textbook = textbookKernels.map(({ name, summary = name, fixed, ownStream = false }) => ({
    ...plain(name, fixed ? 'fixed' : 'simple', summary),
    ownStream,
  }));
  const custom = kernel ? [plain(CUSTOM, 'custom', 'A kernel of your own')] : [];
  if (on.problem?.expected) return [...custom, ...textbook];
  if (on.problem)
    return [...custom, plain(REFERENCE, 'fixed', 'The plainest right kernel'), ...textbook];
  const rows = native.filter((each) => each.experiment === experiment);
  return [
    ...rows.filter(({ kind }) => kind === 'cpu'),
    ...textbook,
    ...rows.filter(({ kind }) => kind !== 'cpu'),
    ...custom,
  ];
}

/** No choice of the user's may spoil a fixed launch, least of all the reference's. */
export function launchParamsOf(run: OfVariant & { params: Params }): LaunchParams {
  if (!hasFixedLaunch(run)) return run.params as Params & LaunchParams;
  return { block: problemOf(run).params.block?.default as Pair, grid: 'auto' };
}
