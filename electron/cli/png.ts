import { readdir, readFile } from 'node:fs/promises';
import { initWasm, Resvg } from '@resvg/resvg-wasm';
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

/** Code must read as it was typed, and its font would join "<=" or "->" into one sign. */
const withoutLigatures = (svg: string): string =>
  svg.replace(
    /(monospace"[^>]*>)([^<]+)/g,
    (_, tag: string, code: string) => tag + code.replace(/&#?\w+;|[!-/:-@[-`{-~]/g, '$&\u200C'),
  );

/** At twice the size, with fonts of its own, so that a server with no fonts draws the same. */
export async function pngOf(svg: string): Promise<Uint8Array> {
  await initWasm(readFile(inApp('raster', 'resvg.wasm')));
  const fonts = (await readdir(inApp('raster')))
    .filter((name) => /\.(ttf|woff2)$/.test(name))
    .sort();
  const fontBuffers = await Promise.all(fonts.map((name) => readFile(inApp('raster', name))));
  return new Resvg(forMixedFonts(withoutLigatures(svg)), {
    font: { fontBuffers, defaultFontFamily: 'Inter', monospaceFamily: 'JetBrains Mono' },
    fitTo: { mode: 'zoom', value: 2 },
  })
    .render()
    .asPng();
}
