/** Our own CUDA headers, by the names under which clang finds them. */
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { HEADER_ALIASES } from '#common/compiling/programs/flags';

type Headers = Record<string, string>;

/** The build packs these from native/emulator. */
const packed = (name: string): Headers =>
  JSON.parse(readFileSync(path.join(__dirname, name), 'utf8')) as Headers;

export const kernelHeaders = (): Headers => packed('cuda-headers.json');

/** The two halves name each other by relative paths, so they lie as they do in the sources. */
export function programHeaders(): Headers {
  const headers: Headers = {};
  const files = [
    ...Object.entries(kernelHeaders()).map(([name, text]) => [`include/${name}`, text]),
    ...Object.entries(packed('program-runtime.json')).map(([name, text]) => [
      `runtime/${name}`,
      text,
    ]),
  ];
  for (const [file = '', text = ''] of files.filter(([name]) => name?.endsWith('.h'))) {
    headers[`emulator/${file}`] = text;
    // Where both halves have a name, the host's stands for both.
    const [, name] = file.split('include/');
    if (name) headers[name] = `#include <emulator/${file}>\n`;
  }
  for (const name of HEADER_ALIASES) headers[name] = '#include <cuda_runtime.h>\n';
  return headers;
}
