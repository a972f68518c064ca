/** Each row's variants take turns within one request. The yardstick comes last. */
import { against } from './report';

async function rowsFrom(measure) {
  const rows = [];
  const runsOf = async (title, experiment, params, ...variants) =>
    (await measure(title, { experiment, params, variants })).runs;

  for (const [what, experiment, params, name, target] of [
    ['pi, 1e10 samples', 'pi', { samples: 1e10 }, 'cuRAND', 1.3],
    ...[16_384, 16_383].flatMap((size) => [
      [`fill, ${size}²`, 'fill', { size }, 'memset', 0.99],
      [`add float32, ${size}²`, 'add', { size, type: 'float32' }, 'cuBLAS', 0.99],
    ]),
  ]) {
    rows.push(
      against(what, ...(await runsOf(what, experiment, params, 'tuned', 'library')), target, name),
    );
  }
  for (const direction of ['to-device', 'to-host']) {
    for (const size of [512, 1024, 2048, 8192]) {
      const what = `transfer, ${size ** 2 / 2 ** 18} MiB ${direction}`;
      const params = { size, direction };
      const [tuned, plain, pinned] = await runsOf(
        what,
        'transfer',
        params,
        'tuned',
        'naive',
        'pinned',
      );
      const isLarge = size === 8192;
      rows.push(
        against(what, tuned, plain, isLarge ? undefined : 2, 'a plain copy'),
        against(what, tuned, pinned, isLarge ? 0.75 : undefined, 'a pinned copy'),
      );
    }
  }
  return rows;
}

export async function* gpu(inLab) {
  yield* await inLab('gpu', {}, rowsFrom);
}
