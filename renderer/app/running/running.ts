/** Starting and stopping runs. One goes on at a time, and a new one replaces it. */
import { sameJson } from '#common/base/collections';
import { messageOf } from '#common/base/errors';
import type { Params } from '#common/base/params/param';
import { effortOf, isCheap } from '#common/planning/effort';
import type { Plan } from '#common/planning/plan';
import { isSmall, wouldReplay } from '#common/planning/replay-as-typed';
import type { RunEvent } from '#common/protocol/engine';
import { Disconnected } from '#common/protocol/rpc';
import { defaultRequest } from '#common/model/request';
import { type Request, type RunOptions } from '#common/model/request-schema';
import { advance, settle, type Session } from '#common/protocol/session';
import { lab } from '../../bridge';
import { attempt, complain, toast, useApp } from '../../stores/app';
import {
  changeParams,
  hasUntrustedProblem,
  useControls,
  currentJob,
  requireReadable,
} from '../../stores/controls';
import { useExecution, type Execution } from '../../stores/execution';
import { historyChanged } from '../../stores/library';
import { changeWorkspace, useResults, workspaceOf, type Result } from '../../stores/results';
import { holdAnnotations, isSameResult } from '../saving/annotations';
import { interruptRun, runOf } from './interrupting';
import { problemKey } from '#common/model/problems/problem-key';
import { problemOf } from '#common/model/problems/catalogue';

/** Events come in bursts. Drawing each would leave the page no time to hear a Cancel. */
const DRAW_AFTER_MS = 20;

/** What was on show before the automatic runs that are now under way. */
let displaced: Result | undefined;
const lastRuns = new Map<string, { effort: number; ms: number }>();

export const cancel = (): void => useExecution.getState().current?.stop.abort();

/** Automatic runs stay out of the history, which they would flood. */
async function execute(request: Request, options: RunOptions, automatic: boolean): Promise<void> {
  cancel();
  const experiment = problemKey(request);
  const stop = new AbortController();
  const mine: Execution = {
    title: problemOf(request).title,
    automatic,
    stop,
    startedAt: performance.now(),
  };
  const isCurrent = () => useExecution.getState().current === mine;
  useExecution.setState({ current: mine, ...(!automatic && { question: undefined }) });

  let session: Session | undefined;
  let shown: Result | undefined;
  const held = holdAnnotations(() => shown);
  const show = (result: Result) => {
    // A run that was replaced may still tidy up after itself, but may not draw over its successor.
    const mayDraw = isCurrent() || isSameResult(workspaceOf(experiment).result, shown);
    shown = { ...result, snapshot: { ...result.snapshot, ...held.annotations } };
    if (mayDraw) changeWorkspace({ result: shown, problem: undefined }, experiment);
  };
  const report = (share: number, label: string) =>
    isCurrent() && useResults.setState({ activity: { experiment, share, label, automatic } });

  let drawing: number | undefined;
  function draw(): void {
    drawing = undefined;
    if (session) show({ ...session, options });
  }
  function emit(event: RunEvent): void {
    session = advance(session, event, request);
    if (event.type === 'progress') report(event.share, event.label);
    // A replay of what is being typed is over in a moment, and its steps would only flicker.
    else if (!(automatic && request.kernel)) drawing ??= window.setTimeout(draw, DRAW_AFTER_MS);
  }

  report(0, 'Planning');
  try {
    const { snapshot, historyId, warning } = await lab.run(
      { request, options, keep: !automatic },
      { signal: stop.signal, emit },
    );
    show({ snapshot, pending: [], options, historyId });
    if (!stop.signal.aborted && !options.untimed)
      lastRuns.set(experiment, {
        effort: effortOf(request),
        ms: performance.now() - mine.startedAt,
      });
    if (historyId) historyChanged();
    if (warning) complain(warning);
  } catch (error) {
    if (session) show({ snapshot: settle(session), pending: [], options });
    if (error instanceof Disconnected) {
      if (!automatic) complain(`${runOf(mine)} was cancelled, because the connection was lost.`);
    } else if (isCurrent()) changeWorkspace({ problem: messageOf(error) }, experiment);
  } finally {
    clearTimeout(drawing);
    held.release();
    if (isCurrent()) forget();
  }
}

export function forget(): void {
  useExecution.setState({ current: undefined });
  useResults.setState({ activity: undefined });
}

/** Stops the run, and keeps it from showing anything more. */
export function abandon(): void {
  cancel();
  forget();
}

/** Nobody asked for an automatic run, so nobody should be left with its cancelled remains. */
export function withdrawAutomatic(): void {
  const { activity } = useResults.getState();
  if (!activity?.automatic) return;
  abandon();
  changeWorkspace({ result: displaced }, activity.experiment);
}

export function run(overrides: Partial<RunOptions> = {}): void {
  useApp.setState({ page: 'lab' });
  attempt(() => {
    requireReadable();
    if (useApp.getState().connected === false)
      throw new Error('Nothing can run until the server is back.');
    if (hasUntrustedProblem(useControls.getState()))
      return toast('This problem has code of its own, which waits for "Trust and run".');
    const { request, options } = currentJob();
    interruptRun('to start another', () => {
      // What was asked for is the result, and the statement would hide it.
      if (workspaceOf().tab === 'task') changeWorkspace({ tab: undefined });
      if (useResults.getState().activity?.experiment !== problemKey(request)) withdrawAutomatic();
      void execute(request, { ...options, ...overrides }, false);
    });
  });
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
  const { request, options } = currentJob();
  const { activity } = useResults.getState();
  const key = problemKey(request);
  if (activity && !activity.automatic) return;
  // A run that nobody asked for is no reason to log in, or to take a Slurm job.
  const { server } = useApp.getState();
  if (server.isInUse && server.phase !== 'ready') return;
  const replacing = activity?.experiment === key;
  if (!replacing) withdrawAutomatic();
  const result = replacing ? displaced : workspaceOf(key).result;
  if (!replacing && result && !isStale(result, request, options)) return;

  // Until there is a result even the textbook's size runs, so that no experiment opens on an empty page.
  const firstVisit =
    !result &&
    !request.sweep &&
    !request.problem &&
    effortOf(request) <= effortOf(defaultRequest(request.experiment));
  // A kernel waits until planning has compiled it.
  if (
    !request.kernel &&
    options.trustKernel &&
    (firstVisit || isCheap(request, lastRuns.get(key)))
  ) {
    displaced = result;
    void execute(request, options, true);
  } else {
    withdrawAutomatic();
  }
}

/** The user's own small kernel replays as they type. None runs unasked on a GPU, or from a file. */
export function replayIfSmall(plans: Plan[]): void {
  const { request, options } = currentJob();
  const { result } = workspaceOf(problemKey(request));
  if (useResults.getState().activity || (result && !isStale(result, request, options))) return;
  if (!options.trustKernel || !wouldReplay(plans) || !isSmall(request)) return;
  displaced = result;
  void execute(request, { ...options, untimed: true, pictured: true }, true);
}

export function applyFix(params: Params): void {
  changeParams(params);
  run();
}
