import { integer } from '../params/param';
import { launchParams, range, seed, side } from '../params/standard';
import { defineExperiment, doublings } from './experiment';

export const matmul = defineExperiment({
  name: 'matmul',
  title: 'Matrix multiply',
  summary: 'Multiply an m×k matrix by a k×n matrix',
  params: {
    m: side('m', 'Rows of A and of the product', 1024),
    n: side('n', 'Columns of B and of the product', 1024),
    // In a longer float32 sum, rounding alone could explain almost any error.
    k: integer(
      { label: 'k', help: 'Columns of A, and rows of B', scope: 'data', unit: 'elements' },
      1024,
      1,
      2 ** 22,
    ),
    seed,
    range,
    ...launchParams([256, 1]),
  },
  sizeParams: ['m', 'n', 'k'],
  sizes: doublings(16, 2048),
  views: ['heatmap', 'speedup', 'blocks', 'roofline'],
  baseline: 'cpu-tuned',
  operation: 'FLOP',
  rate: { unit: 'FLOP/s', of: 'operations', ceiling: 'arithmetic' },
  domain: ({ m, n }) => ({ kind: 'matrix', rows: m, cols: n }),
  work: ({ m, n, k }) => ({
    bytes: 4 * (m * k + k * n + m * n),
    operations: 2 * m * n * k,
    effort: 2 * m * n * k,
  }),
  largestOutput: ({ k, range: [low, high] }) => k * Math.max(-low, high) ** 2,
  // A stated error counts only up to what float32 allows.
  checksumTolerance({ m, n, k, range: [low, high] }, relativeErrors) {
    const share = Math.min(relativeErrors, (k + 16) * 2 ** -23) + 2 ** -24;
    return share * m * n * k * (Math.max(-low, high) ** 2 + 2 ** -125);
  },
});
