import { readdir, readFile } from 'node:fs/promises';
import { initWasm, Resvg } from '@resvg/resvg-wasm';
import { inApp } from '../host/paths';

/** At twice the size, with the window's own font, so that a server with no fonts draws the same. */
export async function pngOf(svg: string): Promise<Uint8Array> {
  await initWasm(readFile(inApp('raster', 'resvg.wasm')));
  const fonts = (await readdir(inApp('raster'))).filter((name) => name.endsWith('.ttf'));
  const fontBuffers = await Promise.all(fonts.map((name) => readFile(inApp('raster', name))));
  return new Resvg(svg, {
    font: { fontBuffers, defaultFontFamily: 'Inter' },
    fitTo: { mode: 'zoom', value: 2 },
  })
    .render()
    .asPng();
}
