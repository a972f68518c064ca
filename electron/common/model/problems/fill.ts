import { integer } from '../../base/params/param';
import { launchParams, matrixParams } from './standard-params';
import { defineExperiment, doublings } from './problem';

export const fill = defineExperiment({
  name: 'fill',
  title: 'Grid fill',
  summary: 'Write one value to every cell of a 2D grid',
  params: {
    ...matrixParams(10, 10),
    value: integer(
      { label: 'Value', help: 'The integer to write', scope: 'data' },
      3,
      -(2 ** 31),
      2 ** 31 - 1,
    ),
    ...launchParams([10, 10]),
  },
  sizeParams: ['rows', 'cols'],
  sizes: doublings(32, 8192),
  views: ['heatmap', 'speedup', 'roofline'],
  firstLayer: 'thread',
  baseline: 'cpu-tuned',
  operation: 'stores',
  rate: { unit: 'B/s', of: 'bytes', ceiling: 'memory' },
  domain: ({ rows, cols }) => ({ kind: 'matrix', rows, cols }),
  work: ({ rows, cols }) => ({
    bytes: 4 * rows * cols,
    operations: rows * cols,
    effort: 8 * rows * cols,
  }),
});
