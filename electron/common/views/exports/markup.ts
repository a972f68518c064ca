/** HTML and SVG in which text stays text. */

import { withoutControls } from '../../base/text';

export class Markup {
  constructor(readonly text: string) {}
}

type Piece = Markup | string | number | false | undefined | Piece[];

/** XML allows no control characters but tab and line breaks, even escaped, and no half characters. */
export const printable = (text: string): string =>
  withoutControls(text).replace(/[\uFFFE\uFFFF]|\p{Cs}/gu, '\uFFFD');

const escaped = (text: string): string =>
  printable(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

function textOf(piece: Piece): string {
  if (Array.isArray(piece)) return piece.map(textOf).join('');
  if (piece instanceof Markup) return piece.text;
  return piece === false || piece === undefined ? '' : escaped(String(piece));
}

/** A template tag that escapes all that is put in, unless that is Markup already. */
export const markup = (strings: TemplateStringsArray, ...pieces: Piece[]): Markup =>
  new Markup(strings.map((text, index) => text + textOf(pieces[index])).join(''));
