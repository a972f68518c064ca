/** Turns a request into runs, and finds what can be found before any of them starts. */
import { within, InputError } from '../base/errors';
import { problemFieldsOf, problemOf } from '../model/problems/catalogue';
import type { Problem } from '../model/problems/problem';
import { digits } from '../base/format';
import { CUSTOM, isOwnRun } from '../model/source/own-kernel';
import type { Variant } from '../model/machine';
import type { ProblemReplay, ProgramOutline } from '../model/facts';
import { FLOAT32_MAX, readName, type Params } from '../base/params/param';
import type { Request } from '../model/request-schema';
import type { Finding, Run, Spec } from '../model/run';
import { pointsOf, sweptScopes } from '../model/sweep';
import {
  whyNoMemoryMode,
  MISSING_LIBRARIES,
  type Target,
  whyNoTensorCores,
  whyNoLibrary,
} from './availability';
import { noteOn, type Unavailability } from '../model/unavailability';
import { launchOf, setsBlock } from '../model/geometry';
import { launchRefusals, launchWarnings } from './launch-findings';
import { outOfMemory, type Footprint } from './memory';
import { compilePlainKernel } from './compile-plain-kernel';
import {
  dynamicSharedBytes,
  isEmulated,
  replayMemory,
  replayRefusal,
  tooMuchShared,
} from './plain-kernel';
import type { Inspection, Outcome, Planner } from './planner';
import { bytesIn } from '../model/problems/layout';
import { kernelOf, launchParamsOf, needsTrust, variantsOf } from '../model/variants';
import { missingOutput } from './missing-output';
import { isSolution } from '../model/source/solution';
import { planSolution } from './plan-solution';

export interface Plan {
  /** The run as it stands until it has been done: `pending`, unless planning has settled it. */
  run: Run;
  footprint: Footprint;
  needs?: string;
  /** Whether its source sets the block, in place of the control. Absent if it takes no control. */
  ownsBlock?: boolean;
  /** Of a plain kernel that the emulator can load. */
  outline?: ProgramOutline;
  /** Of a few of its blocks, where another machine has replayed them. */
  replay?: ProblemReplay;
  /** Its data does not fit in this machine, so the emulator can run only a few of its blocks. */
  tooLargeToRunWhole?: boolean;
  /** Its data fits, but not a record of who wrote each cell, which a built-in kernel can do without. */
  forgetsWriters?: boolean;
  /** The user's source has a host function `solve`, so it runs as a program. */
  isSolution?: boolean;
}

/** Where a variant runs on a machine with or without a GPU. */
export const placeOf = ({ kind, plain }: Variant, hasGpu: boolean): Spec['ranOn'] =>
  kind === 'cpu' ? 'cpu' : plain && !hasGpu ? 'replay' : 'gpu';

export const isRunnable = ({ run }: Plan): boolean => run.status === 'pending';

/** Sizes past this would overflow the addon's arithmetic, and no machine has the memory. */
const MOST_BYTES = 2 ** 56;

export function variantsFor(request: Request, all: Variant[], cpuOnly: boolean): Variant[] {
  const own = variantsOf(request, all);
  const names = own.map(({ name }) => name);
  if (request.kernel && !names.includes(CUSTOM))
    throw new InputError(`${request.experiment} takes no kernel of your own.`, ['kernel']);
  if (!request.kernel && names.every((name) => name === CUSTOM))
    throw new InputError(`${request.experiment} came without kernels, so it needs yours.`, [
      'kernel',
    ]);
  if (request.variants?.includes(CUSTOM) && !request.kernel)
    throw new InputError('The variant custom needs a kernel of your own.', ['variants']);
  if (request.variants) {
    const named = (input: string) => readName(input, names, `a variant of ${request.experiment}`);
    return request.variants
      .map((input) => within('variants', () => named(input)))
      .flatMap((name) => own.filter((variant) => variant.name === name));
  }
  const scopes = sweptScopes(request);
  const launchOnly = scopes.length > 0 && scopes.every((scope) => scope === 'launch');
  if (!request.kernel)
    return own.filter(
      ({ kind, plain }) =>
        kind === 'simple' ||
        (plain && kind === 'fixed' && (!launchOnly || request.problem)) ||
        (!launchOnly && kind !== 'custom' && (kind === 'cpu' || !cpuOnly)),
    );
  const rivals = launchOnly ? [] : [problemOf(request).baseline, 'naive', 'tuned', 'library'];
  return own.filter(({ name }) => name === CUSTOM || rivals.includes(name));
}

function whyUnavailable(
  variant: Variant,
  spec: Spec,
  needs: string | undefined,
  { machine, unavailability }: Target,
): Unavailability | undefined {
  if (spec.ranOn !== 'gpu') return variant.built ? undefined : MISSING_LIBRARIES[needs ?? ''];
  if (!machine.gpu) {
    const cause = unavailability ?? { code: 'no-gpu', reason: 'The CPU was chosen as the device.' };
    return { ...cause, reason: `This runs only on a GPU. ${cause.reason}` };
  }
  if (needs === 'tensor-cores') return whyNoTensorCores(machine.gpu, machine.cuda);
  if (!variant.built) return MISSING_LIBRARIES[needs ?? ''];
  return whyNoLibrary(machine.cuda, needs) ?? whyNoMemoryMode(machine.gpu, spec.params.memory);
}

const unavailable = (unavailability: Unavailability, more: Finding[] = []): Outcome => ({
  status: 'unavailable',
  findings: [noteOn(unavailability), ...more],
});

function overflow(problem: Problem, params: Params): Finding | undefined {
  const largest = problem.largestOutput?.(params) ?? 0;
  if (largest <= FLOAT32_MAX) return undefined;
  return {
    code: 'overflow',
    severity: 'error',
    param: 'range',
    message: `With this range a cell could reach ${digits(largest)}, and float32 ends at ${digits(FLOAT32_MAX)}.`,
    fix: { label: 'Use 0 to 1', params: { range: [0, 1] } },
  };
}

async function planRun(
  request: Request,
  variant: Variant,
  params: Params,
  planner: Planner,
): Promise<Plan> {
  const problem = problemOf(request);
  const { gpu } = planner.target.machine;
  const domain = problem.domain(params);
  const ranOn = placeOf(variant, gpu !== undefined);
  const spec: Spec = { ...problemFieldsOf(request), variant: variant.name, params, ranOn };

  const host = bytesIn(problem.layout(params).arrays);
  const {
    footprint: data,
    launch,
    needs,
  }: Inspection = host > MOST_BYTES
    ? { footprint: { host, pinned: 0, device: 0, managed: 0 } }
    : planner.inspect(spec);
  const isOwn = needsTrust(spec);
  const memory = isEmulated(spec)
    ? replayMemory(data, planner.freeMemory, isOwn)
    : { footprint: data };
  const { footprint } = memory;
  if (isOwnRun(spec) && isSolution(request.kernel?.source ?? ''))
    return planSolution(spec, data, planner);
  const own = variant.plain ? await compilePlainKernel(spec, planner) : undefined;
  if (own && 'status' in own) return { run: { ...spec, ...own }, footprint };
  const warnings = own?.findings ?? [];

  const shapes = variant.kind === 'simple' || own ? launchParamsOf(spec) : undefined;
  if (launch) spec.launch = launch;
  if (shapes) spec.launch = launchOf(domain, shapes, own?.compiled.launch);

  if (isEmulated(spec) && !own?.outline)
    return { run: { ...spec, status: 'unavailable', findings: warnings }, footprint };
  const unavailability = whyUnavailable(variant, spec, needs, planner.target);
  if (unavailability)
    return { run: { ...spec, ...unavailable(unavailability, warnings) }, footprint };

  const kernel =
    ranOn === 'gpu' && spec.launch && host <= MOST_BYTES ? await planner.kernelOf(spec) : undefined;
  const launchCase = shapes &&
    (isOwn || variant.kind === 'simple') &&
    spec.launch && {
      domain,
      params: shapes,
      launch: spec.launch,
      gpu,
      kernel,
      isOwn,
      ownsBlock: own !== undefined && setsBlock(own.compiled.launch),
    };
  const refusals = [
    ...(launchCase ? launchRefusals(launchCase) : []),
    tooMuchShared(gpu, kernel),
    !gpu && own?.outline && spec.launch
      ? replayRefusal(
          own.outline,
          dynamicSharedBytes(kernelOf(request, variant.name, params), own.compiled),
          spec.launch,
        )
      : undefined,
    outOfMemory(problem, params, footprint, planner.freeMemory),
    overflow(problem, params),
    missingOutput(problem, params),
  ].filter((finding) => finding !== undefined);
  const outcome: Outcome =
    refusals.length > 0
      ? { status: 'refused', findings: refusals }
      : {
          status: 'pending',
          findings: [...warnings, ...(launchCase ? launchWarnings(launchCase) : [])],
        };
  return {
    run: { ...spec, ...outcome, ...(kernel && { kernel }) },
    ...memory,
    needs,
    ownsBlock: launchCase ? launchCase.ownsBlock : undefined,
    outline: own?.outline,
  };
}

/** One plan for each variant at each point, in the order requested. */
export async function planRequest(request: Request, planner: Planner): Promise<Plan[]> {
  const { machine, unavailability } = planner.target;
  const variants = variantsFor(request, planner.variants, !machine.gpu && !unavailability);
  const plans: Plan[] = [];
  for (const { at, params } of pointsOf(request)) {
    for (const variant of variants) {
      const plan = await planRun(request, variant, params, planner);
      plans.push(at.length > 0 ? { ...plan, run: { ...plan.run, at } } : plan);
    }
  }
  return plans;
}
