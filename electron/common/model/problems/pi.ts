import { integer } from '../../base/params/param';
import { launchParams, seed } from './standard-params';
import { defineExperiment, doublings } from './problem';

export const pi = defineExperiment({
  name: 'pi',
  title: 'Monte Carlo pi',
  summary: 'Throw random darts at a square, and count those inside the circle',
  params: {
    // The limit keeps four times the hits exact in a double.
    samples: integer(
      { label: 'Samples', help: 'Darts to throw', scope: 'data', unit: 'samples' },
      1e6,
      1,
      1e15,
    ),
    seed,
    ...launchParams([1024, 1]),
  },
  sizeParams: ['samples'],
  sizes: doublings(100, 1e8, 10),
  views: ['convergence', 'speedup', 'roofline'],
  baseline: 'cpu-tuned',
  operation: 'FLOP',
  rate: { unit: ' samples/s', of: 'items' },
  domain: ({ samples }) => ({ kind: 'list', length: samples }),
  // Two fused multiply-adds a dart. The generator's integer work is the real cost, and no FLOP.
  work: ({ samples }) => ({ bytes: 8, operations: 4 * samples, effort: 1000 * samples }),
});

/** The standard deviation of the estimate from `samples` darts, when a dart hits with odds `p`. */
export const standardError = (samples: number, p = Math.PI / 4): number =>
  4 * Math.sqrt((p * (1 - p)) / samples);
