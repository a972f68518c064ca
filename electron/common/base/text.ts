/** Text on its way in from a file, and out to a terminal or to another program. */
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';

/** UTF-8, unless a byte-order mark says UTF-16. A stray byte becomes U+FFFD, or with `fatal` throws. */
export const decode = (bytes: Uint8Array, { fatal = false } = {}): string =>
  new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal }).decode(bytes);

/** Without the mark, Excel reads a CSV file in the system's old code page. */
export const withByteOrderMark = (text: string): string => text.replace(/^\uFEFF?/, '\uFEFF');

/**
 * Control characters can move a terminal's cursor or retitle it, and those for the direction of
 * writing can make a line read as another. They become U+FFFD. Tabs and line ends stay, and the
 * three marks that right-to-left keyboards slip in between words are dropped.
 */
export const withoutControls = (text: string): string =>
  text
    .replace(/[\u061C\u200E\u200F]/g, '')
    .replace(/\r(?!\n)|[^\P{Cc}\t\n\r]|[\p{Bidi_Control}\u2028\u2029]/gu, '\uFFFD');

/** For a cell of a table or a heading, where a line break would pass for another row. */
export const oneLine = (text: string): string => withoutControls(text.replace(/[\t\n\r]+/g, ' '));
