/** The five patterns of a course, against NVIDIA's libraries: large, off by one, and small. */
import { count } from '#common/base/format';
import { TEST_ADDON } from '../support/lab';
import { against } from './report';

/** With the share of the large sizes' target that holds at each. */
const sizesAround = (large, small) => [
  [large, 1],
  [large + 1, 1],
  [small, 0.9],
];

async function rowsFrom(measure) {
  const rows = [];
  const runsOf = async (title, experiment, params, ...variants) =>
    (await measure(title, { experiment, params, variants })).runs;
  async function againstLibrary(what, experiment, params, target, name) {
    const runs = await runsOf(what, experiment, params, 'tuned', 'library');
    rows.push(against(what, ...runs, target, name));
  }

  for (const experiment of ['reduce', 'scan']) {
    for (const [n, target] of sizesAround(2 ** 28, 2 ** 20))
      await againstLibrary(`${experiment}, ${count(n)}`, experiment, { n }, target, 'CUB');
  }
  for (const spread of ['uniform', 'equal']) {
    for (const [n, target] of sizesAround(2 ** 30, 2 ** 20)) {
      const what = `histogram, ${count(n)} ${spread} bytes`;
      await againstLibrary(what, 'histogram', { n, spread }, target, 'CUB');
    }
  }
  for (const [size, share] of sizesAround(2 ** 14, 2 ** 10)) {
    await againstLibrary(`transpose, ${size}²`, 'transpose', { size }, share, 'cuBLAS');

    const what = `stencil of radius 1, ${size}²`;
    const [tuned] = await runsOf(what, 'stencil', { size, radius: 1 }, 'tuned');
    const row = { rows: 1, cols: size ** 2 };
    const [copy] = await runsOf(`device copy, ${size}²`, 'transpose', row, 'device-copy');
    rows.push(against(what, tuned, copy, 0.85 * share, 'a device copy'));
  }
  return rows;
}

export async function* patterns(inLab) {
  yield* await inLab('gpu', { WARPSCOPE_ADDON: TEST_ADDON }, rowsFrom);
}
