import assert from 'node:assert/strict';
import { engineOf, residentBytes } from './processes';
import { execFileSync } from 'node:child_process';

/** By every program on the first GPU. */
export const usedGpuBytes = () =>
  2 ** 20 *
  parseInt(
    execFileSync('nvidia-smi', ['--query-gpu=memory.used', '--format=csv,noheader'], {
      encoding: 'utf8',
    }),
  );

const MIX = [
  ['fill', { size: 300 }],
  ['add', { size: 200, type: 'float32', memory: 'managed' }],
  ['matmul', { m: 130, n: 70, k: 20 }],
  ['pi', { samples: 1000 }],
  ['transfer', { size: 300 }],
  ['fill', { size: 100, block: '8x8', grid: '3x3' }],
  ['add', { size: 250, block: '64x64' }],
];

/**
 * 2,000 mixed runs, after enough for every cache to fill. Each request has buffers of hundreds of
 * kilobytes, so losing any of them would show as hundreds of megabytes.
 */
export async function keepsMemoryFlat(lab, otherBytes = () => 0) {
  async function usedAfter(count) {
    for (let [done, turn] = [0, 0]; done < count; turn++) {
      const [experiment, params] = MIX[turn % MIX.length];
      const { runs } = await lab.snapshot(
        { experiment, params },
        { budgetSeconds: 0.02, untimed: turn % 10 > 0 },
      );
      assert.ok(runs.every(({ status }) => status !== 'failed'));
      done += runs.length;
    }
    return [residentBytes(engineOf(lab.home)), otherBytes()];
  }
  const before = await usedAfter(600);
  const engine = engineOf(lab.home);
  const growth = (await usedAfter(2000)).map((bytes, side) => bytes - before[side]);
  assert.equal(engineOf(lab.home), engine);
  assert.ok(Math.max(...growth) < 40 * 2 ** 20, `grew by ${growth.join(' and ')} bytes`);
}
