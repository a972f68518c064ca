/** Whole passes, copies included, against plain pinned copies of the same bytes. */
import { sum } from '#common/base/collections';
import { duration, times } from '#common/base/format';
import { builtInProblem } from '#common/model/problems/catalogue';
import { bytesIn } from '#common/model/problems/layout';
import { atLeast } from './report';

const TARGET = 1.15;
const BUDGET_SECONDS = 2;
const WORK = [
  ['add, 4096²', 'add', { size: 4096, type: 'float32' }],
  ['matmul, 4096³', 'matmul', { size: 4096 }, ['tuned', 'tensor']],
  ['fill, 4096²', 'fill', { size: 4096 }],
  ['reduce, 2²⁴', 'reduce', { n: 2 ** 24 }],
  ['scan, 2²⁴', 'scan', { n: 2 ** 24 }],
  ['histogram, 2²⁶', 'histogram', { n: 2 ** 26 }],
  ['transpose, 4096²', 'transpose', { size: 4096 }],
  ['stencil of radius 3, 4096²', 'stencil', { size: 4096, radius: 3 }, ['tuned'], 'naive'],
];

const endToEndMs = ({ timing }) => timing.endToEndMs.median;

async function rowsFrom(measure) {
  /** In one call, of a row whose last float is the transfer's vector. */
  async function plainCopyMs(arrays, direction) {
    if (arrays.length === 0) return 0;
    const cols = Math.max(1, Math.round(bytesIn(arrays) / 4) - 1);
    const request = {
      experiment: 'transfer',
      params: { rows: 1, cols, direction },
      variants: ['pinned'],
    };
    const title = `pinned copy of ${cols + 1} floats ${direction}`;
    return endToEndMs((await measure(title, request, BUDGET_SECONDS)).runs[0]);
  }

  const rows = [];
  for (const [what, experiment, params, variants = ['tuned'], yardstick = 'library'] of WORK) {
    const sweep = [{ name: 'memory', values: ['explicit', 'pinned'] }];
    const request = { experiment, params, variants: [yardstick, ...variants], sweep };
    const { runs } = await measure(`${what}, end to end`, request, BUDGET_SECONDS);
    const { arrays } = builtInProblem(experiment).layout(runs[0].params);
    const isInput = ({ role }) => role === 'in';
    const copiesMs = sum([
      await plainCopyMs(arrays.filter(isInput), 'to-device'),
      await plainCopyMs(
        arrays.filter((array) => !isInput(array)),
        'to-host',
      ),
    ]);

    const [plain] = runs;
    for (const variant of variants) {
      const [staged, pinned] = runs.filter((run) => run.variant === variant);
      const ratio = endToEndMs(pinned) / copiesMs;
      rows.push(
        {
          what: `${what}, ${variant}, ${pinned.copies}`,
          measured: `${times(ratio)} the time of plain pinned copies (${duration(endToEndMs(pinned))} against ${duration(copiesMs)})`,
          target: `≤ ${times(TARGET)}`,
          met: ratio <= TARGET,
        },
        atLeast(
          `${what}, ${variant}, ${staged.copies}`,
          endToEndMs(plain) / endToEndMs(staged),
          undefined,
          `${plain.variant} with plain pageable copies (${duration(endToEndMs(staged))} against ${duration(endToEndMs(plain))})`,
        ),
      );
    }
  }
  return rows;
}

export async function* endToEnd(inLab) {
  yield* await inLab('gpu', {}, rowsFrom);
}
