import { choice, flag } from '../../base/params/param';
import { launchParams, matrixParams, range, seed } from './standard-params';
import { defineExperiment, doublings } from './problem';

export const add = defineExperiment({
  name: 'add',
  title: 'Matrix add',
  summary: 'Add two matrices, in device memory or in unified memory',
  params: {
    ...matrixParams(1, 100),
    seed,
    range,
    type: choice({ label: 'Type', help: 'The type of the cells', scope: 'data' }, [
      'int32',
      'float32',
    ]),
    memory: choice(
      {
        label: 'Memory',
        help: 'Copied by hand, migrated on demand, or migrated ahead',
        scope: 'gpu',
      },
      ['explicit', 'managed', 'prefetched'],
    ),
    memset: flag(
      { label: 'Clear output', help: 'Whether a memset clears the output first', scope: 'gpu' },
      false,
    ),
    ...launchParams([256, 1]),
  },
  sizeParams: ['rows', 'cols'],
  sizes: doublings(32, 4096),
  views: ['heatmap', 'speedup', 'phases', 'roofline'],
  baseline: 'cpu-tuned',
  operation: 'additions',
  rate: { unit: 'B/s', of: 'bytes', ceiling: 'memory' },
  domain: ({ rows, cols }) => ({ kind: 'matrix', rows, cols }),
  work: ({ rows, cols }) => ({
    bytes: 12 * rows * cols,
    operations: rows * cols,
    effort: 64 * rows * cols,
  }),
  largestOutput: ({ type, range: [low, high] }) =>
    type === 'int32' ? 0 : 2 * Math.max(-low, high),
});
