/** Starting a ready-made sweep, and taking up one of a sweep's points. */
import { problemOf } from '#common/model/problems/catalogue';
import type { Params } from '#common/base/params/param';
import { overBlocks, overSeeds, overSizes } from '#common/planning/ready-sweeps';
import type { Request, RunOptions } from '#common/model/request-schema';
import { requestAt } from '#common/model/sweep';
import { attempt, useApp } from '../../stores/app';
import {
  currentKey,
  currentRequest,
  editKernel,
  hasForeignKernel,
  requireReadable,
  setRequest,
  useControls,
} from '../../stores/controls';
import { changeWorkspace, workspaceOf, type Tab } from '../../stores/results';
import { interruptRun } from './interrupting';
import { run } from './running';
import { problemKey } from '#common/model/problems/problem-key';

function start(
  sweep: (request: Request) => Request,
  tab?: Tab,
  options?: Partial<RunOptions>,
): void {
  // The controls change only once it is certain that the sweep will start.
  attempt(() => {
    requireReadable();
    interruptRun('to start a sweep', () => {
      setRequest(sweep(currentRequest()));
      changeWorkspace({ tab }, currentKey());
      run(options);
    });
  });
}

export function sweepSizes(): void {
  const { views } = problemOf(currentRequest());
  const usual = views.includes('speedup') ? 'speedup' : views[0];
  const hasGpu =
    Boolean(useApp.getState().facilities?.gpus.length) &&
    useControls.getState().options.device !== 'cpu';
  start(
    (request) => overSizes(request, hasGpu),
    workspaceOf().tab === 'roofline' ? 'roofline' : usual,
  );
}

export const sweepBlocks = (): void => start(overBlocks, 'sweep');

/** Only the curves are wanted, and timing every variant at every seed would hold them up. */
export const overlaySeeds = (): void => start(overSeeds, 'convergence', { untimed: true });

/** Takes one point of a sweep as the controls' values. */
export function adopt(point: Params): void {
  const isOwn = !hasForeignKernel(useControls.getState());
  const request = requestAt(currentRequest(), point);
  setRequest(request);
  if (isOwn && request.kernel) editKernel(request.kernel.source, problemKey(request));
}
