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
  ['add', { size: 1000, type: 'float32', memory: 'managed' }],
  ['matmul', { m: 1000, n: 1000, k: 2 }],
  ['pi', { samples: 1000 }],
  ['transfer', { size: 1000 }],
  ['fill', { size: 1000, block: '8x8', grid: '3x3' }],
  ['add', { size: 1000, block: '64x64' }],
];

/** The pools of V8, CUPTI and the driver swell and shrink by some tens of megabytes. */
const SLACK_BYTES = 80e6;

/**
 * 2,000 mixed runs, after enough for every cache to fill. Each request comes some fifty times and
 * has buffers of 4 MB, so losing any one of them would show as 200 MB.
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
  assert.ok(Math.max(...growth) < SLACK_BYTES, `grew by ${growth.join(' and ')} bytes`);
  return growth;
}
