import { tokensOf } from './tokens';

/** In tokens, with __launch_bounds__ and its like. */
const LONGEST_HEADING = 32;

/** Whether the source solves its problem with a host function `solve`, and not with a kernel alone. */
export function isSolution(source: string): boolean {
  const words = tokensOf(source).map(({ text }) => text);
  return words.some((word, at) => {
    if (word !== 'solve' || words[at - 1] !== 'void' || words[at + 1] !== '(') return false;
    const before = words.slice(Math.max(0, at - LONGEST_HEADING), at);
    return !before
      .slice(before.findLastIndex((each) => ';{}'.includes(each)) + 1)
      .some((each) => each === '__global__' || each === '__device__');
  });
}
