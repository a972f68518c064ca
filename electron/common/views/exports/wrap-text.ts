/** Lines for an SVG, which wraps nothing by itself. The reader's font is unknown, so widths err high. */

/** In ems. Whatever is in none of these classes, such as a Chinese character, counts as one. */
const WIDTHS: [characters: RegExp, ems: number][] = [
  [/^[ !'(),.:;I[\]fijlrt|]/, 0.36],
  [/^[MWmw@%жмфшщыюЖМФШЩЫЮæœÆŒ—]/, 1.05],
  [/^(?=\p{Lu})[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}]/u, 0.78],
  [/^[!-~×±µ\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Hebrew}]/u, 0.65],
  [/^\p{Extended_Pictographic}/u, 1.3],
];

const charactersOf = (text: string): string[] =>
  Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);

const emsOf = (character: string): number =>
  WIDTHS.find(([characters]) => characters.test(character.normalize('NFKC')))?.[1] ?? 1;

/** Breaks at spaces, and within a word only if that has no line to itself. Both sizes are in pixels. */
export function wrapText(text: string, width: number, fontSize: number): string[] {
  const lineEms = width / fontSize;
  const lines: string[] = [];
  let used = Infinity;
  const append = (piece: string, ems: number) => {
    lines.push((lines.pop() ?? '') + piece);
    used += ems;
  };
  const startLine = () => {
    lines.push('');
    used = 0;
  };
  for (const word of text.match(/[^ \t\r\n]+/g) ?? []) {
    const characters = charactersOf(word).map((each) => [each, emsOf(each)] as const);
    const needed = characters.reduce((total, [, ems]) => total + ems, emsOf(' '));
    if (used + needed > lineEms) startLine();
    else append(' ', emsOf(' '));
    for (const [character, ems] of characters) {
      if (used + ems > lineEms) startLine();
      append(character, ems);
    }
  }
  return lines;
}
