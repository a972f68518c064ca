/** An honest speedup needs a baseline that is as good as it can be. */
import { setTimeout as pause } from 'node:timers/promises';
import { range, sum } from '#common/base/collections';
import { prefixed, times } from '#common/base/format';
import { rateOf } from '#common/measuring/rates';
import { TEST_ADDON } from '../support/lab';
import { against } from './report';

const ROUNDS = 5;

export async function* cpu(inLab) {
  const pi =
    (title, samples, ...variants) =>
    (measure) =>
      measure(title, { experiment: 'pi', params: { samples }, variants }, 20);
  const {
    runs: [one, naive],
  } = await inLab(
    'cpu',
    { WARPSCOPE_THREADS: '1' },
    pi('pi on one thread', 1e7, 'cpu-tuned', 'cpu-naive'),
  );
  yield against('pi cpu-tuned, one thread', one, naive, 4);
  const {
    runs: [all],
    machine: {
      cpu: { threads },
    },
  } = await inLab('cpu', {}, pi('pi on all threads', 3e8, 'cpu-tuned'));
  yield against(`pi cpu-tuned, ${threads} threads`, all, one, 0.85 * threads, 'one thread');

  // Virtual threads may share cores, with each other or with other machines. Engines that have
  // nothing in common show what the host gives to so many at once.
  const apart = await Promise.all(
    range(threads).map((engine) =>
      inLab('cpu', { WARPSCOPE_THREADS: '1' }, pi(`pi in engine ${engine}`, 1e8, 'cpu-tuned')),
    ),
  );
  const speedOf = (run) => rateOf(run, undefined).perSecond;
  const together = sum(apart.map(({ runs }) => speedOf(runs[0])));
  yield {
    what: `the same, against ${threads} engines of one thread at once`,
    measured: `${times(speedOf(all) / together)} their sum, ${prefixed(together, ' samples/s')}`,
    target: '',
  };

  // Such variables can force an older kernel on OpenBLAS.
  const unset = Object.fromEntries(
    Object.keys(process.env)
      .filter((name) => name.startsWith('OPENBLAS_'))
      .map((name) => [name, undefined]),
  );
  yield inLab('cpu', { ...unset, WARPSCOPE_ADDON: TEST_ADDON }, async (measure) => {
    const rounds = { 'cpu-tuned': [], openblas: [] };
    // Each has threads that spin for a while after their work, so they take turns by request.
    for (let round = 0; round < ROUNDS; round++) {
      for (const [variant, runs] of Object.entries(rounds)) {
        runs.push(
          ...(
            await measure(`matmul ${variant}`, {
              experiment: 'matmul',
              params: { size: 2048 },
              variants: [variant],
            })
          ).runs,
        );
        await pause(200);
      }
    }
    const middle = (runs) =>
      runs.sort((a, b) => a.timing.kernelMs.median - b.timing.kernelMs.median)[(ROUNDS - 1) / 2];
    return against(
      'matmul cpu-tuned, 2048²',
      ...Object.values(rounds).map(middle),
      0.85,
      'OpenBLAS',
    );
  });
}
