/** Matmul against cuBLAS, from the sizes that learners type to those that fill the card. */
import { leastBy } from '#common/base/collections';
import { against, atLeast, speedRatio } from './report';

const cubes = (...sizes) => sizes.map((size) => [size, size, size]);
const SHAPES = [
  ...cubes(128, 256, 512, 768, 1024, 1536, 2048, 3000, 4096),
  [64, 4096, 4096],
  [4096, 64, 4096],
  [1, 4096, 4096],
  [256, 256, 65_536],
  [4096, 4096, 64],
];
/** These are outside the mean. */
const OTHER_SHAPES = [
  ...cubes(333, 1000, 4097, 8192),
  [8192, 512, 2048],
  [4096, 1, 4096],
  [16, 4096, 4096],
  [1, 100_000, 64],
  [100_000, 1, 64],
  [100_000, 32, 64],
  [32, 100_000, 64],
];
/** Where the targets are higher, and the tensor cores' errors are compared. */
const LARGE = {
  '4096×4096×4096': { tuned: 1, tensor: 4.2, mma: 1.5 },
  '8192×8192×8192': { tuned: 0.9, tensor: 3, mma: 1.5 },
};

function errorRow(what, ours, theirs) {
  const [error, limit] = [ours, theirs].map(({ result }) => result.relativeError);
  return {
    what: `${what}, error`,
    measured: error.toExponential(1),
    target: `≤ ${limit.toExponential(1)}`,
    met: error <= limit,
  };
}

async function measureShape(measure, [m, n, k]) {
  const shape = `${m}×${n}×${k}`;
  const large = LARGE[shape];
  const variants = ['library', 'tuned', 'tensor', ...(large ? ['mma'] : [])];
  const request = { experiment: 'matmul', params: { m, n, k }, variants };
  const [library, ...ours] = (await measure(`matmul ${m} ${n} ${k}`, request)).runs;
  const best = leastBy(ours, ({ timing }) => timing.kernelMs.median);
  const rows = ours.flatMap((run) => {
    const what = `matmul ${run.variant}, ${shape}`;
    const isTuned = run.variant === 'tuned';
    const target = large?.[run.variant] ?? (run === best ? 0.95 : isTuned ? 0.85 : undefined);
    return [
      against(what, run, library, target, 'cuBLAS'),
      ...(large && !isTuned ? [errorRow(what, run, library)] : []),
    ];
  });
  return { rows, ratio: speedRatio(best, library) };
}

async function rowsFrom(measure) {
  const rows = [];
  let product = 1;
  for (const shape of SHAPES) {
    const measured = await measureShape(measure, shape);
    rows.push(...measured.rows);
    product *= measured.ratio;
  }
  const mean = product ** (1 / SHAPES.length);
  rows.push(
    atLeast(`matmul, our best on those ${SHAPES.length}`, mean, 1.5, 'cuBLAS, geometric mean'),
  );
  for (const shape of OTHER_SHAPES) rows.push(...(await measureShape(measure, shape)).rows);
  return rows;
}

export async function* matmul(inLab) {
  yield* await inLab('gpu', {}, rowsFrom);
}
