import { choice } from '../../base/params/param';
import { matrixParams, range, seed } from './standard-params';
import { defineExperiment, doublings } from './problem';

export const transfer = defineExperiment({
  name: 'transfer',
  title: 'Transfer',
  summary: 'Copy a matrix and a vector between the host and the device',
  params: {
    ...matrixParams(2000, 64),
    seed,
    range,
    direction: choice({ label: 'Direction', help: 'Which way the copy goes', scope: 'gpu' }, [
      'to-device',
      'to-host',
    ]),
  },
  sizeParams: ['rows', 'cols'],
  sizes: doublings(16, 4096),
  views: ['bandwidth'],
  baseline: 'naive',
  operation: 'copies',
  rate: { unit: 'B/s', of: 'bytes' },
  domain: ({ rows, cols }) => ({ kind: 'matrix', rows, cols }),
  work({ rows, cols }) {
    const floats = rows * cols + rows;
    return { bytes: 4 * floats, operations: floats, effort: 32 * floats };
  },
});
