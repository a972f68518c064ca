/** The solution that a handed-in file holds. */
import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';
import { InputError } from '../base/errors';
import { bytes } from '../base/format';
import type { Pair } from '../base/params/param';
import { decode } from '../base/text';
import { MOST_FILE_BYTES } from '../files/json';
import { readSource } from '../files/kernel-source';
import { holdsProblem } from '../files/problems/problem-pack';
import { readSnapshot, type Snapshot } from '../files/snapshot';
import type { Problem } from '../model/problems/problem';
import { LONGEST_SOURCE } from '../model/source/own-kernel';
import { tokensOf } from '../model/source/tokens';
import type { Solution } from './assignment';
import type { HandedIn } from './handed-in';

/** UTF-8 takes up to four bytes for a character. */
const MOST_KERNEL_BYTES = 4 * LONGEST_SOURCE;

export const digestOf = (value: unknown): string =>
  bytesToHex(sha256(JSON.stringify(value))).slice(0, 32);

/** The same for two sources that differ only in layout and comments. */
export const likenessOf = (source: string): string =>
  digestOf(tokensOf(source).map(({ text }) => text));

/** Such a file is a submission whatever it holds. */
export const isNamedAsSolution = ({ path, foundAs }: HandedIn): boolean =>
  foundAs === undefined || /\.(cu|warpscope)$/i.test(path);

/** Such a file is one only if the kernel turns out to be in it. */
export const mayHoldSolution = ({ path }: HandedIn): boolean =>
  /\.(c|cc|cpp|cuh|cuda|txt|json)$/i.test(path);

function snapshotIn(data: Uint8Array): Snapshot {
  try {
    return readSnapshot('The snapshot', data);
  } catch (error) {
    if (!holdsProblem(data)) throw error;
    throw new InputError(
      'This is the problem as it was handed out, and has no solution in it. Hand in the kernel as a .cu file.',
    );
  }
}

function solutionInSnapshot(data: Uint8Array, problem: Problem): Solution {
  const { experiment, kernel, params } = snapshotIn(data).request;
  if (experiment !== problem.name)
    throw new InputError(`The snapshot is of ${experiment}, and not of ${problem.name}.`);
  if (!kernel) throw new InputError('The snapshot carries no kernel of its own.');
  return { kernel, block: params.block as Pair };
}

async function contentsOf(file: HandedIn, mostBytes: number): Promise<Uint8Array> {
  if (file.size > mostBytes)
    throw new InputError(`The file has ${bytes(file.size)}, which is too large for a solution.`);
  return file.read(0, file.size);
}

export const sourceIn = async (file: HandedIn): Promise<string> =>
  readSource('The file', await contentsOf(file, MOST_KERNEL_BYTES));

/** Of a snapshot, only the kernel and its block are taken: never its verdicts or its problem. */
export async function solutionIn(file: HandedIn, problem: Problem): Promise<Solution> {
  const isSnapshot = /\.(warpscope|json)$/i.test(file.path);
  const data = await contentsOf(file, isSnapshot ? MOST_FILE_BYTES : MOST_KERNEL_BYTES);
  if (isSnapshot || /^\s*\{\s*"format"/.test(decode(data.subarray(0, 64))))
    return solutionInSnapshot(data, problem);
  return { kernel: { source: readSource('The file', data) } };
}
