/** Puts the times of a program's run on a GPU beside the launches of its replay. */
import { sameJson } from '../base/collections';
import type { Triple } from '../model/facts';
import { MOST_LAUNCHES, type ProgramLaunch } from '../model/program-run';
import { readSignature } from './layout';

const RECORD = /^(\d{1,10}) (\d{1,15})((?: \d{1,10}){7}) (.{0,2000})$/gm;

/** In the order of their launches. runtime/on_gpu/kernel_times.cpp writes them as they end. */
function recordsIn(text: string) {
  return [...text.matchAll(RECORD)]
    .sort((a, b) => Number(a[1]) - Number(b[1]))
    .map(([, , ns, sides = '', signature = '']) => {
      const numbers = sides.trim().split(' ').map(Number);
      const [grid, block] = [0, 3].map((at) => numbers.slice(at, at + 3)) as [Triple, Triple];
      return {
        kernel: readSignature(signature).name,
        grid,
        block,
        sharedBytes: numbers[6] ?? 0,
        gpuMs: Number(ns) / 1e6,
      };
    });
}

/**
 * The nth launch of a kernel gets the nth time of that kernel, if it has the same shape: a program
 * may size its grid by the card. The GPU's other launches follow, without lines or findings.
 */
export function withKernelTimes(launches: ProgramLaunch[], text: string): ProgramLaunch[] {
  const unused = recordsIn(text).slice(0, 2 * MOST_LAUNCHES);
  const timed = launches.map((launch) => {
    const index =
      launch.status === 'refused' ? -1 : unused.findIndex(({ kernel }) => kernel === launch.kernel);
    const record = unused[index];
    if (!record || !sameJson([record.grid, record.block], [launch.grid, launch.block]))
      return launch;
    unused.splice(index, 1);
    return { ...launch, gpuMs: record.gpuMs };
  });
  const others = unused.map((record, index): ProgramLaunch => ({
    number: timed.length + index + 1,
    ...record,
    status: 'skipped',
    findings: [],
    buffers: [],
  }));
  return [...timed, ...others].slice(0, MOST_LAUNCHES);
}
