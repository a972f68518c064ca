/**
 * `npm run package`: this platform's installable app, in `out/package`.
 *
 *   --cpu-only   without CUDA, which is the only way on a Mac
 *   --arch 86    for these compute capabilities alone
 */
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { initWasm, Resvg } from '@resvg/resvg-wasm';
import { build } from 'electron-builder';
import { description, name, productName, version } from '../../package.json';
import { bundleApp } from '../bundle';
import { buildNative } from '../native';
import { findNvcc } from '../toolchain';
import { BuildError, copyAll, out, outputOf, root, runScript } from '../tools';
import { copyClang } from './clang';
import { CLANG, configuration, ICON, STAGE } from './configuration';
import { makeDeb } from './deb';

function checkToolkit(): void {
  const nvcc = findNvcc();
  if (!nvcc)
    throw new BuildError(
      'A package needs nvcc: install CUDA 12.9, or ask for "npm run package -- --cpu-only".',
    );
  if (!outputOf(nvcc, '--version')?.includes('release 12.'))
    console.error(
      'This toolkit leaves out GTX 10-series cards and drivers before 580. Releases are built with CUDA 12.9.',
    );
}

async function drawIcon(): Promise<void> {
  await initWasm(readFileSync(require.resolve('@resvg/resvg-wasm/index_bg.wasm')));
  const drawing = new Resvg(readFileSync(ICON, 'utf8'), { fitTo: { mode: 'width', value: 512 } });
  writeFileSync(path.join(STAGE, 'icon.png'), drawing.render().asPng());
}

runScript(async () => {
  const { values } = parseArgs({
    options: { 'cpu-only': { type: 'boolean', default: false }, arch: { type: 'string' } },
  });
  const { 'cpu-only': cpuOnly, arch } = values;
  if (!cpuOnly) checkToolkit();
  const [app, packages] = [path.join(STAGE, 'app'), path.join(out, 'package')];
  for (const folder of [STAGE, packages]) rmSync(folder, { recursive: true, force: true });

  copyClang(CLANG);
  await bundleApp();
  copyAll(path.join(out, 'app'), app);
  await buildNative({ release: true, arch, tests: false, cpuOnly, into: STAGE });
  const author = 'The Warpscope developers';
  writeFileSync(
    path.join(app, 'package.json'),
    JSON.stringify({ name, productName, version, description, author, main: 'main.cjs' }),
  );
  await drawIcon();

  const made = await build({
    projectDir: app,
    config: configuration(packages, cpuOnly),
    publish: 'never',
  });
  if (process.platform === 'linux') made.push(makeDeb(packages, { author, cpuOnly }));
  for (const file of made) console.log(path.relative(root, file));
});
