/** C++ as its preprocessor first sees it: words, numbers and signs, without comments. */

export interface Token {
  /** A string or a character is one token. */
  text: string;
  at: number;
  /** Counts the preprocessor's lines, which a backslash or a comment can stretch over several. */
  line: number;
}

const LINE_END = String.raw`\r\n?|\n`;
const SPLICE = String.raw`\\(?:${LINE_END})`;
const IGNORED = String.raw`${SPLICE}|//(?:${SPLICE}|[^\r\n])*|/\*[^]*?(?:\*/|$)`;
const RAW_STRING = String.raw`R"(?<mark>\w*)\([^]*?(?:\)\k<mark>"|$)`;
/** One that is never closed ends with its line, as under `#if 0`. */
const QUOTED = String.raw`"(?:\\[^]|[^"\r\n])*"?|'(?:\\[^]|[^'\r\n])*'?`;
const WORD_OR_NUMBER = String.raw`\d[\w.']*|\w+`;
const TOKEN = new RegExp(
  `(?<end>${LINE_END})|(?<ignored>${IGNORED})|${RAW_STRING}|${QUOTED}|${WORD_OR_NUMBER}|\\S`,
  'g',
);

export function tokensOf(source: string): Token[] {
  const tokens: Token[] = [];
  let line = 0;
  for (const { 0: text, index, groups } of source.matchAll(TOKEN)) {
    if (groups?.end) line++;
    else if (!groups?.ignored) tokens.push({ text, at: index, line });
  }
  return tokens;
}
