/** Starting a ready-made sweep, and taking up one of a sweep's points. */
import { experimentNamed } from '#common/experiments';
import type { Params } from '#common/params/param';
import { overBlocks, overSeeds, overSizes } from '#common/planning/ready-sweeps';
import { requestAt } from '#common/sweep';
import { useApp } from '../stores/app';
import { currentRequest, editKernel, isTrusted, setRequest, useControls } from '../stores/controls';
import { changeWorkspace, workspaceOf } from '../stores/results';
import { run } from './running';

/** For each pass. They are small, since a sweep has dozens of runs. */
const BUDGET_SECONDS = { sizes: 0.15, blocks: 2 };

const hasGpu = (): boolean => useControls.getState().preview?.machine.gpu !== undefined;

const runWithin = (seconds: number): void =>
  run({ budgetSeconds: Math.min(seconds, useControls.getState().options.budgetSeconds) });

export function sweepSizes(): void {
  const { views } = experimentNamed(currentRequest().experiment);
  setRequest(overSizes(currentRequest(), useApp.getState().facilities?.variants ?? [], hasGpu()));
  if (workspaceOf().tab !== 'roofline')
    changeWorkspace({ tab: views.includes('speedup') ? 'speedup' : views[0] });
  runWithin(BUDGET_SECONDS.sizes);
}

export function sweepBlocks(): void {
  setRequest(overBlocks(currentRequest()));
  changeWorkspace({ tab: 'sweep' });
  runWithin(BUDGET_SECONDS.blocks);
}

export function overlaySeeds(): void {
  setRequest(overSeeds(currentRequest(), hasGpu()));
  run();
}

/** Takes one point of a sweep as the controls' values. */
export function adopt(point: Params): void {
  const trusted = isTrusted(useControls.getState());
  const request = requestAt(currentRequest(), point);
  setRequest(request);
  if (trusted && request.kernel) editKernel(request.kernel.source, request.experiment);
}
