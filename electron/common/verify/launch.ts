/** Whether a run's launch fits its parameters, its status, and the writers in its heatmap. */
import { sameJson } from '../base/collections';
import { problemOf } from '../model/problems/catalogue';
import { itemsIn } from '../model/problems/problem';
import type { Machine, Variant } from '../model/machine';
import type { Params } from '../base/params/param';
import type { LaunchParams } from '../model/problems/standard-params';
import { unpackTile } from '../model/tile';
import { area, coverageOf, launchOf } from '../model/geometry';
import { launchRefusals } from '../planning/launch-findings';
import { isEmulated } from '../planning/plain-kernel';
import type { Launch, Run } from '../model/run';
import type { Objection } from '../judging/results/objection';
import { gridLiesOverOutput } from '../model/pictured-array';

const LAUNCH_REFUSALS = ['block-too-large', 'grid-too-large'];
/** A tuned kernel gives a thread no more than this to do until the GPU is well filled. */
const MOST_ITEMS_A_THREAD = 1024;

function writerObjections(run: Run, { block, grid }: Launch, { kind }: Variant): Objection[] {
  if (!run.picture?.writers) return [];
  const { window, writers } = unpackTile(run.picture);
  if (!writers) return [];
  const isOneToOne = kind === 'simple' && gridLiesOverOutput(run);
  const fits = (number: number, point: number): boolean => {
    const thread = writers.thread[point] ?? -1;
    if (!isOneToOne) return number < area(grid) && thread < area(block);
    const row = window.row + Math.floor(point / window.width) * window.rowStep;
    const col = window.col + (point % window.width) * window.colStep;
    return (
      number === Math.floor(row / block[1]) * grid[0] + Math.floor(col / block[0]) &&
      thread === (row % block[1]) * block[0] + (col % block[0])
    );
  };
  const onGpu = run.ranOn === 'gpu';
  return [
    !writers.block.every(fits) && 'its heatmap was written by another launch',
    // A kernel that writes through a bare pointer has no writer noted, and so no SM.
    writers.sm.some((sm) => sm >= 0) !== onGpu &&
      writers.block.some((number) => number >= 0) &&
      `its heatmap is that of ${onGpu ? 'a replay' : 'a GPU'}`,
  ];
}

export function launchObjections(run: Run, variant: Variant, { gpu }: Machine): Objection[] {
  const { launch, status, kernel, findings } = run;
  const { kind } = variant;
  if (kind === 'cpu' || kind === 'calls') return [launch && 'it has a launch, but is no kernel'];
  if (kind === 'custom' && run.confinement) return [];
  if (!launch) return [status === 'ok' && 'it is marked ok, but has no launch'];

  const domain = problemOf(run).domain(run.params);
  const params = run.params as Params & LaunchParams;
  if (
    (kind === 'simple' && !sameJson(launch, launchOf(domain, params))) ||
    (kind === 'custom' && params.grid !== 'auto' && !sameJson(launch.grid, params.grid))
  ) {
    return ['its launch is not the one that its parameters ask for'];
  }
  const refusals = launchRefusals({
    domain,
    // A tuned kernel chooses its own grid, and runs a large one in parts.
    params: kind === 'fixed' ? { ...params, grid: 'auto' } : params,
    launch,
    gpu,
    kernel,
    isOwn: kind === 'custom',
  });
  if (status === 'refused') {
    // Only its source tells whether a replayed kernel has __launch_bounds__.
    const blamed = !isEmulated(run) && findings.some(({ code }) => LAUNCH_REFUSALS.includes(code));
    return [blamed && refusals.length === 0 && 'it is marked refused, but its launch is allowed'];
  }
  if (status !== 'ok') return [];

  const { missed, surplus, threads } = coverageOf(domain, launch);
  const fallsShort =
    kind === 'simple'
      ? missed > 0
      : kind === 'fixed' &&
        // A textbook kernel may well give the whole of the work to one block.
        !variant.plain &&
        threads * MOST_ITEMS_A_THREAD < itemsIn(domain) &&
        2 * area(launch.grid) < (gpu?.sms ?? 0);
  return [
    refusals.length > 0 && 'it is marked ok, but CUDA would refuse its launch',
    fallsShort && 'it is marked ok, but its grid cannot cover the data',
    kind === 'simple' &&
      surplus > 0 &&
      params.guard === false &&
      'it is marked ok, but has surplus threads and no bounds check',
    ...writerObjections(run, launch, variant),
  ];
}
