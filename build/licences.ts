/** The notices of all that is built into the app, for its About box. */
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { RASTER_FONTS } from './fonts';
import { root } from './tools';

/** These get in by other ways than a bundle. */
const UNBUNDLED = ['node-addon-api', 'electron', ...RASTER_FONTS.map(([name]) => name)];

const PREFACE = `Warpscope includes the software below. The desktop app also includes Chromium and Node.js, whose notices are in LICENSES.chromium.html beside it. Packages other than the deb include clang, under the Apache License 2.0 with LLVM's exceptions, and the libraries that it uses: their licences are in the folder clang/licences among the app's resources. A build with CUDA includes NVIDIA's CUDA runtime and code from cuRAND's headers, under the CUDA Toolkit's licence, and code from CUB, under the BSD 3-Clause licence.`;

function noticeOf(folder: string): string {
  const read = (name: string) => readFileSync(path.join(root, folder, name), 'utf8').trim();
  const { name, version, license } = JSON.parse(read('package.json')) as Record<string, string>;
  const files = readdirSync(path.join(root, folder), { withFileTypes: true }).filter(
    (entry) => entry.isFile() && /^(licen[cs]e|notice|copying)/i.test(entry.name),
  );
  return [`${name} ${version} (${license})`, ...files.map((file) => read(file.name))].join('\n\n');
}

export function licencesOf(inputs: string[]): string {
  const bundled = inputs.flatMap(
    (file) =>
      /node_modules\/(?:.*\/node_modules\/)?(?:@[^/]+\/)?[^/]+/.exec(
        file.replaceAll('\\', '/'),
      )?.[0] ?? [],
  );
  const folders = new Set([...bundled, ...UNBUNDLED.map((name) => `node_modules/${name}`)].sort());
  return [PREFACE, ...[...folders].map(noticeOf)].join(`\n\n${'-'.repeat(60)}\n`);
}
