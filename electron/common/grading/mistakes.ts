/** Kinds of mistake in plain words, which give nothing away of the case that showed them. */
import { unique } from '../base/collections';
import type { Mark } from './marks';

const KINDS: Record<string, string> = {
  'atomic-contention': 'atomics that wait for each other',
  'bank-conflicts': 'bank conflicts in shared memory',
  'barrier-divergence': 'threads waiting at different barriers',
  'compile-error': 'does not compile',
  'data-race': 'a race between threads',
  'divergent-branch': 'branches that leave lanes idle',
  'double-precision': 'arithmetic in double',
  'input-modified': 'an input is changed',
  'invalid-shuffle': 'a shuffle with a lane that takes no part',
  'kernel-timeout': 'does not end',
  'misaligned-access': 'a misaligned access',
  'no-clang': 'hazards were not looked for',
  'out-of-bounds': 'an access outside an array',
  'partial-replay': 'only partly replayed',
  'result-from-host': 'the result is copied in from the host',
  'speed-not-measured': 'its speed was not measured',
  'uncoalesced-access': 'uncoalesced access to memory',
  'uninitialized-read': 'uses a value that nobody wrote',
  unreadable: 'no kernel could be read',
  unsupported: 'uses what the emulator lacks',
  'unused-dimension': 'ignores the y of a 2D launch',
  'unwritten-cells': 'output left unwritten',
  'wrong-cells': 'wrong values',
  'wrong-hits': 'a wrong count',
};

export const kindOfMistake = (code: string): string =>
  (Object.hasOwn(KINDS, code) && KINDS[code]) || code.replaceAll('-', ' ');

/** The first reason of each case that failed, since the others mostly follow from it. */
export const mistakesIn = (marks: Mark[]): string[] =>
  unique(
    marks.flatMap(({ verdict, reasons: [first] }) => (verdict === 'failed' && first?.code) || []),
  );

export interface CommonMistake {
  code: string;
  kind: string;
  students: number;
}

/** `students` has each one's mistakes. The most common comes first. */
export function commonMistakes(students: string[][]): CommonMistake[] {
  const counts = new Map<string, number>();
  for (const code of students.flat()) counts.set(code, (counts.get(code) ?? 0) + 1);
  return [...counts]
    .map(([code, count]) => ({ code, kind: kindOfMistake(code), students: count }))
    .sort((a, b) => b.students - a.students || a.code.localeCompare(b.code, 'en'));
}
