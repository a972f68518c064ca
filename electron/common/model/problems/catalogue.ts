import { readName } from '../../base/params/param';
import { add } from './add';
import type { Problem } from './problem';
import { fill } from './fill';
import { matmul } from './matmul';
import { pi } from './pi';
import { transfer } from './transfer';

export const experiments: Problem[] = [fill, transfer, pi, matmul, add];

export const experimentNames = experiments.map(({ name }) => name);

export function experimentNamed(input: unknown): Problem {
  const name = readName(input, experimentNames, 'an experiment');
  return experiments[experimentNames.indexOf(name)] as Problem;
}
