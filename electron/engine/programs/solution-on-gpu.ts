/** One process of a `solve` that nvcc has built. See native/emulator/runtime/on_gpu/warpscope_solution.h. */
import path from 'node:path';
import { bitsOf } from '#common/compiling/programs/solution-program';
import { seriesOf } from '#common/measuring/statistics';
import { bytesIn, type Layout } from '#common/model/problems/layout';
import type { CheckJob } from '#common/model/program';
import type { Finding, Timing } from '#common/model/run';
import { findingAt } from '#common/programs/story';
import type { Addon } from '../addon/addon';
import { runOnGpu, type Card } from './on-gpu';
import { WORKING_FOLDER } from './program-process';
import { Scratch } from './scratch';

const [FEWEST_SAMPLES, MOST_SAMPLES] = [5, 100];
/** Of the budget, and never more than a second or two. */
const SAMPLING_SHARE = 0.2;
const MOST_SAMPLING_MS = 2000;

export interface PassOnGpu {
  printed: string;
  failure?: Finding;
  timing?: Timing;
}

function timingIn(text: string): Timing | undefined {
  const samples = text
    .split('\n')
    .map((line) => line.split(' ').map(Number))
    .filter((pair) => pair.length === 2 && pair.every((ms) => ms > 0 && ms < Infinity))
    .slice(0, MOST_SAMPLES);
  const seriesAt = (column: number) => seriesOf(samples.map((pair) => pair[column] ?? 0));
  return samples.length > 0 ? { kernelMs: seriesAt(0), endToEndMs: seriesAt(1) } : undefined;
}

export function solveOnGpu(
  addon: Addon,
  {
    executable,
    card,
    layout,
    job,
  }: { executable: Uint8Array; card: Card; layout: Layout; job: CheckJob },
  isTimed: boolean,
  signal: AbortSignal,
): Promise<PassOnGpu> {
  return Scratch.with(job.options.sandbox === true, async (scratch) => {
    const read = (name: string): Buffer => scratch.read(path.join(WORKING_FOLDER, name));
    const samplingMs = Math.min(
      MOST_SAMPLING_MS,
      1000 * SAMPLING_SHARE * job.options.budgetSeconds,
    );
    const order = layout.arguments.map((each) => {
      if (!('array' in each)) return `number ${bitsOf(each.type, each.value)}`;
      const arrays = layout.arrays.filter(({ name }) => name === each.array);
      return `${arrays[0]?.role === 'in' ? 'input' : 'result'} ${bytesIn(arrays)}`;
    });
    scratch.write(
      path.join(WORKING_FOLDER, 'order'),
      [samplingMs, FEWEST_SAMPLES, isTimed ? MOST_SAMPLES : 0, ...order, ''].join('\n'),
    );
    for (const index of layout.arrays.keys())
      scratch.write(path.join(WORKING_FOLDER, `array${index}`), await addon.readArray(index));

    const { output, trouble } = await runOnGpu(scratch, executable, job, card, signal);
    const [error] = /^cuda\w{1,60}$/.exec(read('error').toString()) ?? [];
    if (trouble) {
      const message = `On the GPU, solve ${error ? `ended in ${error}` : trouble}.`;
      return {
        printed: output.stdout,
        failure: findingAt('error', error ? 'cuda-error' : 'failed-on-gpu', message),
      };
    }
    for (const index of layout.arrays.keys()) await addon.writeArray(index, read(`array${index}`));
    return {
      printed: output.stdout,
      timing: isTimed ? timingIn(read('samples').toString()) : undefined,
    };
  });
}
