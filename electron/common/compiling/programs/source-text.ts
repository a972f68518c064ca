/** What nvcc, or the way that a program came here, allows and clang does not. No line moves. */

/** Comments, raw strings, strings and characters. A quote within a number only groups its digits. */
const NOT_CODE =
  /\/\/(?:\\\n|[^\n])*|\/\*[^]*?(?:\*\/|$)|\bR"([^\s()\\]{0,16})\([^]*?\)\1"|"(?:\\[^]|[^"\\\n])*"|(?<!\b\d\w*)'(?:\\[^]|[^'\\\n])*'/g;

/** Visual Studio's formatter takes the brackets of a launch apart. */
const SPACED_BRACKETS = /(?<!\boperator\s*)< *< *<|> *> *>(?=\s*\()/g;

function mendedCode(code: string): string {
  return code
    .replace(/[\u200B-\u200D\u2060\uFEFF]/g, '')
    .replace(/\p{Zs}/gu, ' ')
    .replace(SPACED_BRACKETS, (brackets) => brackets.replaceAll(' ', '').padEnd(brackets.length));
}

/** Changes the code, and leaves comments and literals as they are. */
function inCode(text: string, change: (code: string) => string): string {
  let [result, end] = ['', 0];
  for (const { 0: kept, index } of text.matchAll(NOT_CODE)) {
    result += change(text.slice(end, index)) + kept;
    end = index + kept.length;
  }
  return result + change(text.slice(end));
}

export const forClang = (text: string): string =>
  inCode(
    text
      .replace(/\r\n?/g, '\n')
      // A notebook's cell starts with a command such as %%writefile.
      .replace(/^(\s*)%%.*/, '$1')
      // In Shift JIS and GBK a letter may end in a backslash, which would carry a comment on.
      .replace(/\uFFFD\\$/gm, '\uFFFD'),
    mendedCode,
  );

export const withoutComments = (text: string): string =>
  text.replace(NOT_CODE, (found) => (found.startsWith('/') ? ' ' : found));

/** Also those under a condition that is false. */
export const includesIn = (text: string): { name: string; isQuoted: boolean }[] =>
  [...withoutComments(forClang(text)).matchAll(/^\s*#\s*include\s*([<"])([^>"\n]+)/gm)].map(
    ([, bracket, name = '']) => ({ name, isQuoted: bracket === '"' }),
  );

export const stringsIn = (text: string): string[] =>
  [...text.matchAll(NOT_CODE)].flatMap(([found]) =>
    found.startsWith('"') ? [found.slice(1, -1)] : [],
  );

/** nvcc goes by a file's extension, but a kernel in a .cpp file means that it was told otherwise. */
export function languageOf(name: string, text: string): 'cuda' | 'c++' | 'c' {
  if (/\.c$/i.test(name)) return 'c';
  const isHostCode = /\.(?:cpp|cc|cxx)$/i.test(name);
  return isHostCode && !/<<<|\bthreadIdx\b/.test(withoutComments(text)) ? 'c++' : 'cuda';
}
