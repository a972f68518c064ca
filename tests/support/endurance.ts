import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { engineOf, residentBytes } from './processes';

/** By every program on the first GPU. */
export const usedGpuBytes = () =>
  2 ** 20 *
  parseInt(
    execFileSync('nvidia-smi', ['--query-gpu=memory.used', '--format=csv,noheader'], {
      encoding: 'utf8',
    }),
  );

const MIX = [
  ['fill', { size: 1000 }],
  ['add', { size: 1000, type: 'float32' }],
  ['matmul', { m: 1000, n: 1000, k: 2 }],
  ['pi', { samples: 1000 }],
  ['transfer', { size: 1000 }],
  ['fill', { size: 1000, block: '8x8', grid: '3x3' }],
  ['add', { size: 1000, block: '64x64' }],
];

/** A replay is slow, so without a GPU the kernels join in only one round of the mix in this many. */
const ROUNDS_FOR_EACH_REPLAY = 9;

function variantsIn(round, lab, experiment) {
  if (lab.device === 'gpu' || round % ROUNDS_FOR_EACH_REPLAY === 0) return undefined;
  return experiment === 'transfer' ? ['cpu-copy'] : ['cpu-naive', 'cpu-tuned'];
}

/** V8's heap still takes a step of some 15 MB now and then. */
const HOST_SLACK_BYTES = 30e6;

/** Every tenth request is timed and traced. */
async function runsOf(lab, turn, request) {
  const { runs } = await lab.snapshot(request, { budgetSeconds: 0.02, untimed: turn % 10 > 0 });
  assert.ok(runs.every(({ status }) => status !== 'failed'));
  return runs.length;
}

/**
 * 2,000 mixed runs, after as many for every cache to fill. Each request has buffers of 4 MB, and
 * comes at least fifty times, or as a replay fifteen. So losing any one would show as 60 MB or more.
 */
export async function keepsMemoryFlat(lab, gpuBytes = () => 0) {
  async function usedAfter(count) {
    for (let [done, turn] = [0, 0]; done < count; turn++) {
      const [experiment, params] = MIX[turn % MIX.length];
      const variants = variantsIn(Math.floor(turn / MIX.length), lab, experiment);
      done += await runsOf(lab, turn, { experiment, params, variants });
    }
    return [residentBytes(engineOf(lab.home)), gpuBytes()];
  }
  const before = await usedAfter(2000);
  const engine = engineOf(lab.home);
  const [host, gpu] = (await usedAfter(2000)).map((bytes, side) => bytes - before[side]);
  const growth = `The host's memory grew by ${host} bytes, and the GPU's by ${gpu}.`;
  assert.equal(engineOf(lab.home), engine);
  assert.ok(host < HOST_SLACK_BYTES && gpu < 4e6, growth);
  return growth;
}

/**
 * The driver lets 128 MiB of freed managed memory gather on the card, and then gives it all back.
 * It does so for a plain loop of cudaMallocManaged and cudaFree too. These runs take 7 GB in all.
 */
export async function keepsManagedMemoryBounded(lab) {
  const [host, gpu] = [[], []];
  for (let turn = 0; turn < 600; turn++) {
    const params = { size: 1000, memory: turn % 3 ? 'managed' : 'prefetched' };
    await runsOf(lab, turn, { experiment: 'add', params, variants: ['naive'] });
    if (turn < 100 || turn % 20 > 0) continue;
    host.push(residentBytes(engineOf(lab.home)));
    gpu.push(usedGpuBytes());
  }
  const span = (amounts) => Math.max(...amounts) - Math.min(...amounts);
  const inMiB = (amounts) => amounts.map((bytes) => Math.round(bytes / 2 ** 20)).join(' ');
  const series = `MiB on the host: ${inMiB(host)}. On the GPU: ${inMiB(gpu)}.`;
  assert.ok(span(host) < HOST_SLACK_BYTES && span(gpu) <= 136 * 2 ** 20, series);
  return series;
}
