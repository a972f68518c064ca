/** The harness itself: whether its times are true, and what it costs. */
import { setTimeout as pause } from 'node:timers/promises';
import { duration, percent, times } from '#common/base/format';
import { demandOf } from '#common/planning/memory';
import { readRequest } from '#common/model/request';
import { DEFAULT_OPTIONS } from '#common/model/request-schema';
import { UNWATCHED } from '../../electron/host/lab';
import { testCli } from '../support/cli';
import { usedGpuBytes } from '../support/endurance';
import { engineOf, residentBytes } from '../support/processes';
import { compiledPrograms, execute } from '../support/programs';
import { atMost } from './report';

/** An exported program times its kernel in a plain loop between two events. */
export async function* agreement(inLab) {
  for (const [experiment, params] of [
    ['matmul', { size: 4096 }],
    ['pi', { samples: 1e10 }],
  ]) {
    yield inLab('gpu', {}, async (measure, lab) => {
      const snapshot = await measure(`${experiment} for the plain loop`, {
        experiment,
        params,
        variants: ['tuned'],
      });
      const [{ run, binary }] = await compiledPrograms(lab, snapshot, ['-O3', '-arch=native']);
      const plainMs = Number(/([\d.]+) ms each/.exec((await execute(binary)).stdout)[1]);
      const gap = Math.abs(run.timing.kernelMs.median / plainMs - 1);
      return atMost(
        `${experiment} tuned, against a plain loop's ${duration(plainMs)}`,
        gap,
        0.03,
        percent,
      );
    });
  }
}

export async function* overhead(inLab) {
  const start = performance.now();
  const { status, stderr } = await testCli().run(
    'run matmul --size 8192 --variant tuned,tensor,library --device gpu',
  );
  if (status !== 0) throw new Error(stderr);
  yield atMost(
    'the whole command for matmul 8192², three variants',
    performance.now() - start,
    10_000,
    duration,
  );

  yield* await inLab('gpu', {}, async (_, lab) => {
    const request = readRequest({
      experiment: 'matmul',
      params: { size: 8192 },
      variants: ['tensor', 'tuned', 'library'],
    });
    const { plans } = await lab.lab.plan({ request, options: DEFAULT_OPTIONS }, UNWATCHED);
    // CUDA and cuBLAS take their own share first, whatever the size.
    await lab.time('matmul', { size: 256 }, request.variants);
    const [hostBefore, gpuBefore] = [residentBytes(engineOf(lab.home)), usedGpuBytes()];
    let [mostHost, mostGpu, running] = [0, 0, true];
    const ended = lab.snapshot(request, { budgetSeconds: 1 }).finally(() => (running = false));
    for (; running; await pause(100)) {
      mostHost = Math.max(mostHost, residentBytes(engineOf(lab.home)));
      mostGpu = Math.max(mostGpu, usedGpuBytes());
    }
    await ended;
    const needed = demandOf(plans[0].footprint);
    return [
      atMost(
        'its host memory, over what the buffers need',
        (mostHost - hostBefore) / needed.host,
        1.5,
        times,
      ),
      atMost(
        'its GPU memory, over what the buffers need',
        (mostGpu - gpuBefore) / needed.gpu,
        1.5,
        times,
      ),
    ];
  });
}
