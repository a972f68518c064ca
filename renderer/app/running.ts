/** Starting and stopping runs. One goes on at a time, and a new one replaces it. */
import { sameJson } from '#common/collections';
import { messageOf } from '#common/errors';
import { experimentNamed } from '#common/experiments';
import type { Params } from '#common/params/param';
import { effortOf, isCheap } from '#common/planning/effort';
import { variantsFor } from '#common/planning/plan';
import type { RunEvent } from '#common/protocol/engine';
import { defaultRequest, readRequest, type Request, type RunOptions } from '#common/request';
import { advance, settle, type Session } from '#common/session';
import { requestAt } from '#common/sweep';
import { lab } from '../bridge';
import { complain, useApp } from '../stores/app';
import {
  changeParams,
  changeRequest,
  currentRequest,
  useControls,
  currentJob,
  editKernel,
  isTrusted,
} from '../stores/controls';
import { historyChanged } from '../stores/library';
import { changeWorkspace, useResults, workspaceOf, type Result } from '../stores/results';

/** With this budget for each pass, a sweep over the usual sizes takes about ten seconds at most. */
const QUICK_BUDGET_SECONDS = 0.15;

let current: AbortController | undefined;
const lastRuns = new Map<string, { effort: number; ms: number }>();

export const cancel = (): void => current?.abort();

/** Automatic runs stay out of the history, which they would flood. */
async function execute(request: Request, options: RunOptions, automatic: boolean): Promise<void> {
  cancel();
  const mine = (current = new AbortController());
  const { experiment } = request;
  const startedAt = performance.now();
  let session: Session | undefined;
  const show = (result: Result) => {
    // A run that was replaced may still tidy up after itself, but may not draw over its successor.
    if (current === mine || workspaceOf(experiment).result?.snapshot === shown)
      changeWorkspace({ result, problem: undefined }, experiment);
    shown = result.snapshot;
  };
  let shown: Result['snapshot'] | undefined;
  const report = (share: number, label: string) =>
    current === mine && useResults.setState({ activity: { experiment, share, label, automatic } });

  function emit(event: RunEvent): void {
    session = advance(session, event, request);
    if (event.type === 'progress') report(event.share, event.label);
    else if (session) show({ ...session, options });
  }

  report(0, 'Planning');
  try {
    const { snapshot, historyId, warning } = await lab.run(
      { request, options, keep: !automatic },
      { signal: mine.signal, emit },
    );
    if (shown || current === mine) show({ snapshot, pending: [], options, historyId });
    if (!mine.signal.aborted)
      lastRuns.set(experiment, { effort: effortOf(request), ms: performance.now() - startedAt });
    if (historyId) historyChanged();
    if (warning) complain(warning);
  } catch (error) {
    if (session) show({ snapshot: settle(session), pending: [], options });
    if (current === mine) changeWorkspace({ problem: messageOf(error) }, experiment);
  } finally {
    if (current === mine) useResults.setState({ activity: undefined });
  }
}

/** Stops the run, and keeps it from showing anything more. */
export function abandon(): void {
  cancel();
  current = undefined;
  useResults.setState({ activity: undefined });
}

export function run(overrides: Partial<RunOptions> = {}): void {
  const { request, options } = currentJob();
  const [problem] = Object.entries(useControls.getState().unreadable);
  if (problem) return complain(problem.join(': '));
  useApp.setState({ page: 'lab' });
  void execute(request, { ...options, ...overrides }, false);
}

export function isStale(result: Result, request: Request, options: RunOptions): boolean {
  const parts = ({ params, variants, sweep, kernel }: Request) => [params, variants, sweep, kernel];
  return (
    !sameJson(parts(result.snapshot.request), parts(request)) ||
    (result.options !== undefined && result.options.device !== options.device)
  );
}

/** Keeps the picture in step with the controls, where that costs little. */
export function runIfCheap(): void {
  const { options } = useControls.getState();
  const { activity } = useResults.getState();
  const request = currentRequest();
  const { result } = workspaceOf();
  if (
    (activity && !activity.automatic) ||
    (result && !isStale(result, request, options) && !activity)
  )
    return;

  // On a first visit even the textbook's size runs, so that no experiment opens on an empty page.
  const firstVisit =
    !result && !request.sweep && effortOf(request) <= effortOf(defaultRequest(request.experiment));
  // A kernel of the user's own, or from a file, never runs unasked.
  if (!request.kernel && (firstVisit || isCheap(request, lastRuns.get(request.experiment))))
    void execute(readRequest(request), { ...options, trustKernel: false }, true);
  else cancel();
}

export function applyFix(params: Params): void {
  changeParams(params);
  run();
}

/** Takes one point of a sweep as the controls' values. */
export function adopt(point: Params): void {
  const trusted = isTrusted(useControls.getState());
  const request = requestAt(currentRequest(), point);
  changeRequest(request);
  if (trusted && request.kernel) editKernel(request.kernel.source, request.experiment);
}

export function sweepSizes(): void {
  const { experiment, variants } = currentRequest();
  const { sizes, params, views, baseline } = experimentNamed(experiment);
  const { preview } = useControls.getState();
  const all = useApp.getState().facilities?.variants ?? [];
  const own = all.filter((variant) => variant.experiment === experiment);
  const usual = variantsFor(
    { ...currentRequest(), variants: undefined, sweep: undefined },
    all,
    false,
  ).map(({ name }) => name);
  // A speedup needs its baselines, and has no use for a replay, which is not timed.
  const wanted = own.filter(
    ({ name, kind }) =>
      kind === 'cpu' ||
      (preview?.machine.gpu && (name === baseline || (variants ?? usual).includes(name))),
  );
  const names = wanted.map(({ name }) => name);
  changeRequest({
    params: { ...currentRequest().params, ...(params.grid && { grid: 'auto', guard: true }) },
    variants: sameJson(names, usual) ? undefined : names,
    sweep: [
      { name: 'size', values: sizes },
      ...(params.direction?.choices
        ? [{ name: 'direction', values: [...params.direction.choices] }]
        : []),
    ],
  });
  const { tab } = workspaceOf();
  changeWorkspace({
    tab: tab === 'roofline' ? tab : views.includes('speedup') ? 'speedup' : views[0],
  });
  run({
    budgetSeconds: Math.min(QUICK_BUDGET_SECONDS, useControls.getState().options.budgetSeconds),
  });
}

export function sweepBlocks(): void {
  const { experiment, params } = currentRequest();
  const flat = experimentNamed(experiment).domain(params).kind === 'list';
  const across = {
    name: 'blockX',
    values: flat ? [16, 32, 64, 128, 256, 512, 1024] : [1, 4, 16, 32, 64, 256, 1024],
  };
  changeRequest({
    params: { ...params, grid: 'auto', ...(flat && { block: [256, 1] }) },
    variants: undefined,
    sweep: flat ? [across] : [across, { name: 'blockY', values: [1, 2, 4, 8, 16, 32] }],
  });
  changeWorkspace({ tab: 'sweep' });
  run({ budgetSeconds: Math.min(2, useControls.getState().options.budgetSeconds) });
}

export function overlaySeeds(): void {
  const first = BigInt(String(currentRequest().params.seed));
  const seeds = Array.from({ length: 8 }, (_, step) =>
    String(BigInt.asUintN(64, first + BigInt(step))),
  );
  changeRequest({
    variants: [useControls.getState().preview?.machine.gpu ? 'tuned' : 'cpu-tuned'],
    sweep: [{ name: 'seed', values: seeds }],
  });
  run();
}
