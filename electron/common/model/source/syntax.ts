/**
 * Where things stand in a kernel's text. A sweep must find its constants in a source that nobody
 * has trusted, and where there is no compiler. The values that decide a launch never come from here.
 */
import { groupBy } from '../../base/collections';
import { tokensOf, type Token } from './tokens';

/** A name that is given a plain whole number. */
export interface Definition {
  name: string;
  /** The number, with its sign and without a suffix, lies between these offsets. */
  from: number;
  to: number;
  /** It stands under `#if 0`. */
  disabled: boolean;
  /** It is a variable between braces. */
  local: boolean;
}

const STARTS_BODY = ['{', 'try', 'noexcept'];

/** Where a word first stands outside comments and strings, or -1. */
export const offsetInCode = (source: string, word: string): number =>
  tokensOf(source).find(({ text }) => text === word)?.at ?? -1;

/** Where a function's name stands, and its parameters with their brackets. */
export function functionIn(
  source: string,
  name: string,
): { at: number; parameters: string } | undefined {
  const tokens = tokensOf(source);
  const index = tokens.findIndex(({ text }, i) => text === name && tokens[i + 1]?.text === '(');
  const [token, open] = index < 0 ? [] : tokens.slice(index);
  const close = tokens.slice(index).find(({ text }) => text === ')');
  return token && { at: token.at, parameters: source.slice(open?.at, close && close.at + 1) };
}

/** Where the name of a function that has a body stands. A declaration or a call is none. */
export function definitionOf(source: string, name: string): number | undefined {
  const tokens = tokensOf(source);
  const open: (Token | undefined)[] = [];
  for (const [index, { text }] of tokens.entries()) {
    if (text === '(') open.push(tokens[index - 1]);
    const before = text === ')' ? open.pop() : undefined;
    if (before?.text === name && STARTS_BODY.includes(tokens[index + 1]?.text ?? ''))
      return before.at;
  }
  return undefined;
}

/** The number that `tokens` start with, in brackets or not, if nothing but one of `ends` follows. */
function plainNumber(tokens: Token[], ends: string[]): Pick<Definition, 'from' | 'to'> | undefined {
  const take = (...texts: string[]): Token | undefined =>
    texts.includes(tokens[0]?.text ?? '') ? tokens.shift() : undefined;
  const [bracket, sign, number] = [take('(', '{'), take('-'), tokens.shift()];
  const digits = /^\d+(?=[ul]*$)/i.exec(number?.text ?? '')?.[0];
  if (!number || !digits || (bracket && !take(')', '}'))) return undefined;
  const next = tokens[0];
  if (next && next.line === number.line && !ends.includes(next.text)) return undefined;
  return { from: (sign ?? number).at, to: number.at + digits.length };
}

/** Follows `#if 0` and its `#else`. Any other condition is taken to hold. */
function followCondition(disabled: boolean[], [directive = '', ...rest]: string[]): void {
  if (directive.startsWith('if')) disabled.push(directive === 'if' && rest.join() === '0');
  else if (directive.startsWith('el')) disabled.splice(-1, 1, false);
  else if (directive === 'endif') disabled.pop();
}

const STARTS_CONSTANTS = ['const', 'constexpr', 'enum'];
const LONGEST_VALUE = 7;
const isWord = (text: string): boolean => /^[a-z_]/i.test(text);

/** Macros, constant variables and enumerators, in the order in which they stand. */
export function definitionsIn(source: string): Definition[] {
  const found: Definition[] = [];
  const conditions: boolean[] = [];
  const code: (Token & { disabled: boolean })[] = [];
  for (const line of groupBy(tokensOf(source), (token) => String(token.line)).values()) {
    const disabled = conditions.includes(true);
    const [sign, ...words] = line.map(({ text }) => text);
    if (sign !== '#') {
      for (const token of line) code.push({ ...token, disabled });
      continue;
    }
    followCondition(conditions, words);
    const value = words[0] === 'define' && plainNumber(line.slice(3), [';']);
    if (value) found.push({ name: words[1] ?? '', ...value, disabled, local: false });
  }

  let [amongConstants, depth] = [false, 0];
  code.forEach(({ text, disabled }, i) => {
    const before = code[i - 1]?.text ?? '';
    depth += Number(text === '{') - Number(text === '}');
    if (text === ';' || (text === '{' && before === ')')) amongConstants = false;
    amongConstants ||= STARTS_CONSTANTS.includes(text);
    // After an operator, a name is being used and not declared.
    if (!amongConstants || !isWord(text) || !(isWord(before) || ',{'.includes(before))) return;
    const assigns = code[i + 1]?.text === '=';
    const rest = code.slice(i + (assigns ? 2 : 1), i + 2 + LONGEST_VALUE);
    const value =
      (assigns || '({'.includes(rest[0]?.text ?? ' ')) && plainNumber(rest, [';', ',', '}']);
    if (value) found.push({ name: text, ...value, disabled, local: depth > 0 });
  });
  return found.sort((a, b) => a.from - b.from);
}
