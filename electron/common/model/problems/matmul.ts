import { integer } from '../../base/params/param';
import { launchParams, range, seed, side } from './standard-params';
import { defineExperiment, doublings } from './problem';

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
  // One long float32 sum is the least careful of the sound orders.
  roundingError({ k, range: [low, high] }) {
    const largest = Math.max(-low, high);
    const sum = k * ((low + high) / 2) ** 2 + Math.sqrt(k) * largest ** 2;
    const step = sum * 2 ** -23;
    // Roundings cancel like a random walk, unless the terms differ by no more than about a step.
    const oneSided = k * Math.min(1 / 2, step / ((high - low) * largest) || 0);
    return step * (16 + Math.sqrt(k) + oneSided) + (k + 16) * 2 ** -149;
  },
});
