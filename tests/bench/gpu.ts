/** Each row's variants take turns within one request. The yardstick comes last. */
import { leastBy } from '#common/collections';
import { against } from './report';

function errorRow(what, ours, theirs) {
  const [error, limit] = [ours, theirs].map(({ result }) => result.relativeError);
  return {
    what: `${what}, error`,
    measured: error.toExponential(1),
    target: `≤ ${limit.toExponential(1)}`,
    met: error <= limit,
  };
}

async function rowsFrom(measure) {
  const rows = [];
  const runsOf = async (title, experiment, params, ...variants) =>
    (await measure(title, { experiment, params, variants })).runs;

  for (const size of [4096, 8192]) {
    const [tensor, mma, tuned, library] = await runsOf(
      `matmul ${size}`,
      'matmul',
      { size },
      'tensor',
      'mma',
      'tuned',
      'library',
    );
    for (const [run, target] of [
      [tensor, 3],
      [mma, 1.5],
      [tuned, 0.9],
    ]) {
      const what = `matmul ${run.variant}, ${size}²`;
      rows.push(
        against(what, run, library, target, 'cuBLAS'),
        ...(run === tuned ? [] : [errorRow(what, run, library)]),
      );
    }
  }
  for (const [m, n, k] of [
    [1024, 1024, 1024],
    [4097, 4097, 4097],
    [8192, 512, 2048],
  ]) {
    const [library, ...ours] = await runsOf(
      `matmul ${m} ${n} ${k}`,
      'matmul',
      { m, n, k },
      'library',
      'tuned',
      'tensor',
    );
    const best = leastBy(ours, ({ timing }) => timing.kernelMs.median);
    rows.push(against(`matmul ${best.variant}, m=${m} n=${n} k=${k}`, best, library, 1, 'cuBLAS'));
  }
  for (const [what, experiment, params, yardstick, name, target] of [
    ['pi, 1e10 samples', 'pi', { samples: 1e10 }, 'library', 'cuRAND', 1.1],
    ...[16_384, 16_383].flatMap((size) => [
      [`fill, ${size}²`, 'fill', { size }, 'library', 'memset', 0.99],
      [`add float32, ${size}²`, 'add', { size, type: 'float32' }, 'library', 'cuBLAS', 0.99],
    ]),
    ['transfer, 256 MiB to the device', 'transfer', { size: 8192 }, 'naive', 'a plain copy', 4],
  ]) {
    rows.push(
      against(what, ...(await runsOf(what, experiment, params, 'tuned', yardstick)), target, name),
    );
  }
  return rows;
}

export async function* gpu(inLab) {
  yield* await inLab('gpu', {}, rowsFrom);
}
