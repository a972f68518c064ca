import { readdir, readFile } from 'node:fs/promises';
import { initWasm, Resvg } from '@resvg/resvg-wasm';
import { range } from '#common/base/collections';
import { inApp } from '../host/paths';

const BEYOND_INTER = /[^\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Common}]|[\u3000-\u{10FFFF}]/u;

/**
 * resvg mixes fonts in a line only if each makes as many glyphs of it, and else draws boxes. So a
 * zero-width non-joiner keeps "fi" or "->" from becoming one glyph, and joined emoji are parted.
 */
const glyphByGlyph = (text: string): string =>
  text
    .normalize('NFC')
    .replace(/[f;=-](?=[!-;=-~])/g, '$&\u200C')
    .replace(/\uFE0F|\u200D(?=\p{Extended_Pictographic})/gu, '');

const forMixedFonts = (svg: string): string =>
  svg.replace(/>[^<]+</g, (text) => (BEYOND_INTER.test(text) ? glyphByGlyph(text) : text));

const CODE =
  /<text x="(\d+)" (y="\d+") font-family="[^"]*monospace" font-size="(\d+)"([^>]*)>([^<]+)/g;
const CODE_ADVANCE_EMS = 0.6;

/**
 * resvg finds the font of code only by its one name. Each character gets a place of its own, or
 * "<=" and "->" would be joined into signs that nobody typed. Wider scripts fit no such places.
 */
const withCodeFont = (svg: string): string =>
  svg.replace(CODE, (whole, x: string, y: string, size: string, rest: string, code: string) => {
    if (BEYOND_INTER.test(code)) return whole;
    const places = range(code.length).map((at) =>
      (Number(x) + at * CODE_ADVANCE_EMS * Number(size)).toFixed(1),
    );
    return `<text x="${places.join(' ')}" ${y} font-family="JetBrains Mono" font-size="${size}"${rest}>${code}`;
  });

/** At twice the size, with fonts of its own, so that a server with no fonts draws the same. */
export async function pngOf(svg: string): Promise<Uint8Array> {
  await initWasm(readFile(inApp('raster', 'resvg.wasm')));
  const fonts = (await readdir(inApp('raster')))
    .filter((name) => /\.(ttf|woff2)$/.test(name))
    .sort();
  const fontBuffers = await Promise.all(fonts.map((name) => readFile(inApp('raster', name))));
  return new Resvg(forMixedFonts(withCodeFont(svg)), {
    font: { fontBuffers, defaultFontFamily: 'Inter' },
    fitTo: { mode: 'zoom', value: 2 },
  })
    .render()
    .asPng();
}
