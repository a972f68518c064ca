/** Turns a request into runs, and finds what can be found before any of them starts. */
import { within, InputError } from '../errors';
import { experimentNamed } from '../experiments';
import type { Experiment } from '../experiments/experiment';
import { digits } from '../format';
import { findingOf, type Compilation } from '../kernels/compilation';
import { CUSTOM } from '../kernels/source';
import type { Variant } from '../machine';
import { FLOAT32_MAX, readName, type Params } from '../params/param';
import type { LaunchParams } from '../params/standard';
import type { Request } from '../request';
import type { Finding, Kernel, Launch, Run, Spec } from '../run';
import { pointsOf, sweptScopes } from '../sweep';
import {
  explain,
  lackOfMemoryMode,
  LIBRARY_LACKS,
  type Lack,
  type Target,
  lackOfTensorCores,
  lackOfLibrary,
} from './availability';
import { launchOf, setsBlock } from './geometry';
import { launchRefusals, launchWarnings } from './launch-findings';
import { outOfMemory, type Footprint, type Room } from './memory';
import { tooMuchShared, UNTRUSTED } from './own-kernel';

/** What the addon says of a run without starting it. */
export interface Inspection {
  footprint: Footprint;
  launch?: Launch;
  /** What it cannot do without: an optional library, or tensor cores. */
  needs?: string;
}

export interface Planner {
  variants: Variant[];
  target: Target;
  room: Room;
  inspect(spec: Spec): Inspection;
  kernelOf(spec: Spec): Promise<Kernel | undefined>;
  /** Absent unless the user has asked for the request's own kernel. No answer means a cancel. */
  compile?: (params: Params) => Promise<Compilation | undefined>;
}

export interface Plan {
  /** The run as it stands until it has been done: `cancelled`, unless planning has settled it. */
  run: Run;
  footprint: Footprint;
  needs?: string;
}

export const isRunnable = ({ run }: Plan): boolean => run.status === 'cancelled';

/** Sizes past this would overflow the addon's arithmetic, and no machine has the memory. */
const MOST_BYTES = 2 ** 56;

export function variantsFor(request: Request, all: Variant[], cpuOnly: boolean): Variant[] {
  const own = all.filter(({ experiment }) => experiment === request.experiment);
  const names = own.map(({ name }) => name);
  if (request.kernel && !names.includes(CUSTOM))
    throw new InputError(`${request.experiment} takes no kernel of your own.`, ['kernel']);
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
      ({ kind }) =>
        kind === 'simple' || (!launchOnly && kind !== 'custom' && (kind === 'cpu' || !cpuOnly)),
    );
  const rivals = launchOnly
    ? []
    : [experimentNamed(request.experiment).baseline, 'naive', 'tuned', 'library'];
  return own.filter(({ name }) => name === CUSTOM || rivals.includes(name));
}

function lackOf(
  variant: Variant,
  spec: Spec,
  needs: string | undefined,
  { machine, lack }: Target,
): Lack | undefined {
  if (spec.ranOn !== 'gpu') return variant.built ? undefined : LIBRARY_LACKS[needs ?? ''];
  if (!machine.gpu) {
    const cause = lack ?? { code: 'no-gpu', reason: 'The CPU was chosen as the device.' };
    return {
      ...cause,
      reason: `${variant.kind === 'custom' ? 'It compiles, but' : 'This'} runs only on a GPU. ${cause.reason}`,
    };
  }
  if (needs === 'tensor-cores') return lackOfTensorCores(machine.gpu, machine.cuda);
  if (!variant.built) return LIBRARY_LACKS[needs ?? ''];
  return lackOfLibrary(machine.cuda, needs) ?? lackOfMemoryMode(machine.gpu, spec.params.memory);
}

type Outcome = Pick<Run, 'status' | 'findings'>;

const unavailable = (lack: Lack, more: Finding[] = []): Outcome => ({
  status: 'unavailable',
  findings: [{ code: lack.code, message: explain(lack), severity: 'note' }, ...more],
});

function overflow(experiment: Experiment, params: Params): Finding | undefined {
  const largest = experiment.largestOutput?.(params) ?? 0;
  if (largest <= FLOAT32_MAX) return undefined;
  return {
    code: 'overflow',
    severity: 'error',
    param: 'range',
    message: `With this range a cell could reach ${digits(largest)}, and float32 ends at ${digits(FLOAT32_MAX)}.`,
    fix: { label: 'Use 0 to 1', params: { range: [0, 1] } },
  };
}

/** The user's own kernel is compiled even where it cannot run, since its errors are worth having. */
async function compileOwn(
  { params }: Spec,
  { compile, target }: Planner,
): Promise<Compilation | Outcome> {
  if (!compile) return { status: 'skipped', findings: [UNTRUSTED] };
  const lack = lackOfLibrary(target.machine.cuda, 'nvrtc');
  if (lack) return unavailable(lack);
  const compilation = await compile(params);
  if (!compilation) return { status: 'cancelled', findings: [] };
  return compilation.compiled
    ? compilation
    : { status: 'failed', findings: compilation.diagnostics.map(findingOf) };
}

async function planRun(
  experiment: Experiment,
  variant: Variant,
  params: Params,
  planner: Planner,
): Promise<Plan> {
  const { gpu } = planner.target.machine;
  const domain = experiment.domain(params);
  const ranOn =
    variant.kind === 'cpu' ? 'cpu' : variant.kind === 'simple' && !gpu ? 'replay' : 'gpu';
  const spec: Spec = { experiment: experiment.name, variant: variant.name, params, ranOn };

  const host = experiment.work(params).bytes;
  const { footprint, launch, needs }: Inspection =
    host > MOST_BYTES
      ? { footprint: { host, pinned: 0, device: 0, managed: 0 } }
      : planner.inspect(spec);
  const own = variant.kind === 'custom' ? await compileOwn(spec, planner) : undefined;
  if (own && 'status' in own) return { run: { ...spec, ...own }, footprint };
  const warnings = own?.diagnostics.map(findingOf) ?? [];

  const shapes = variant.kind === 'simple' || own ? (params as Params & LaunchParams) : undefined;
  if (launch) spec.launch = launch;
  if (shapes) spec.launch = launchOf(domain, shapes, own?.compiled?.launch);

  const lack = lackOf(variant, spec, needs, planner.target);
  if (lack) return { run: { ...spec, ...unavailable(lack, warnings) }, footprint };

  const kernel =
    ranOn === 'gpu' && spec.launch && host <= MOST_BYTES ? await planner.kernelOf(spec) : undefined;
  const launchCase = shapes &&
    spec.launch && {
      domain,
      params: shapes,
      launch: spec.launch,
      gpu,
      kernel,
      isOwn: own !== undefined,
      ownsBlock: own?.compiled !== undefined && setsBlock(own.compiled.launch),
    };
  const refusals = [
    ...(launchCase ? launchRefusals(launchCase) : []),
    tooMuchShared(gpu, kernel),
    outOfMemory(experiment, params, footprint, planner.room),
    overflow(experiment, params),
  ].filter((finding) => finding !== undefined);
  const outcome: Outcome =
    refusals.length > 0
      ? { status: 'refused', findings: refusals }
      : {
          status: 'cancelled',
          findings: [...warnings, ...(launchCase ? launchWarnings(launchCase) : [])],
        };
  return { run: { ...spec, ...outcome, ...(kernel && { kernel }) }, footprint, needs };
}

/** One plan for each variant at each point, in the order requested. */
export async function planRequest(request: Request, planner: Planner): Promise<Plan[]> {
  const experiment = experimentNamed(request.experiment);
  const { machine, lack } = planner.target;
  const variants = variantsFor(request, planner.variants, !machine.gpu && !lack);
  const plans: Plan[] = [];
  for (const { at, params } of pointsOf(request)) {
    for (const variant of variants) {
      const plan = await planRun(experiment, variant, params, planner);
      plans.push(at.length > 0 ? { ...plan, run: { ...plan.run, at } } : plan);
    }
  }
  return plans;
}
