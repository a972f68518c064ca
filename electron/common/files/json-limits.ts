/**
 * One pass over a JSON text, before any parser sees it. It builds no values, and refuses what would
 * cost a parser many times the file's size. Faults of syntax are left to the parser.
 */
import { quoted } from '../base/errors';
import { count } from '../base/format';

const DEEPEST_NESTING = 16;
/** Both are well beyond what the largest snapshot has. */
const MOST_ENTRIES = 100_000;
const MOST_CONTAINERS = 4_000_000;

/** A fault at an offset in the text. */
export class Misplaced extends Error {
  constructor(
    message: string,
    readonly offset: number,
  ) {
    super(message);
  }
}

interface Container {
  entries: number;
  keys?: Set<string>;
}

/** The offset after the string that opens at `start`. A string also ends with its line. */
function endOfString(text: string, start: number): number {
  let at = start + 1;
  while (at < text.length && !'"\n\r'.includes(text.charAt(at))) at += text[at] === '\\' ? 2 : 1;
  return at + 1;
}

function noteKey(container: Container, literal: string, offset: number): void {
  let key: string;
  try {
    key = JSON.parse(literal) as string;
  } catch {
    return;
  }
  if (key === '__proto__')
    throw new Misplaced('"__proto__" is not a key that Warpscope knows.', offset);
  if (container.keys?.has(key)) throw new Misplaced(`${quoted(key)} is given twice.`, offset);
  (container.keys ??= new Set()).add(key);
}

/** Answers whether every list and object that is opened is closed again. */
export function checkStructure(text: string): { closed: boolean } {
  const marks = /[[\]{},:"]|\/\/[^\n\r]*|\/\*/g;
  const open: Container[] = [];
  let containers = 0;
  let key: { start: number; end: number } | undefined;
  for (let found; (found = marks.exec(text));) {
    const { 0: mark, index } = found;
    const inside = open.at(-1);
    if (mark === '"') {
      key = { start: index, end: (marks.lastIndex = endOfString(text, index)) };
    } else if (mark === ':') {
      if (inside && key) noteKey(inside, text.slice(key.start, key.end), key.start);
      key = undefined;
    } else if (mark === ',') {
      key = undefined;
      if (inside && ++inside.entries > MOST_ENTRIES)
        throw new Misplaced(`a list has more than ${count(MOST_ENTRIES)} entries.`, index);
    } else if (mark === '{' || mark === '[') {
      if (open.push({ entries: 1 }) > DEEPEST_NESTING)
        throw new Misplaced(`it nests deeper than ${DEEPEST_NESTING} levels.`, index);
      if (++containers > MOST_CONTAINERS)
        throw new Misplaced(`it has more than ${count(MOST_CONTAINERS)} lists and objects.`, index);
    } else if (mark === '}' || mark === ']') {
      open.pop();
    } else if (mark === '/*') {
      const end = text.indexOf('*/', marks.lastIndex);
      marks.lastIndex = end < 0 ? text.length : end + 2;
    }
  }
  return { closed: open.length === 0 };
}
