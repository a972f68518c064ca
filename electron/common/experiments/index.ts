import { readName } from '../params/param';
import { add } from './add';
import type { Experiment } from './experiment';
import { fill } from './fill';
import { matmul } from './matmul';
import { pi } from './pi';
import { transfer } from './transfer';

export const experiments: Experiment[] = [fill, transfer, pi, matmul, add];

export const experimentNames = experiments.map(({ name }) => name);

export function experimentNamed(input: unknown): Experiment {
  const name = readName(input, experimentNames, 'an experiment');
  return experiments[experimentNames.indexOf(name)] as Experiment;
}
