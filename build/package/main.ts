/**
 * `npm run package`: this platform's installable app, in `out/package`.
 *
 *   --cpu-only   without CUDA, which is the only way on a Mac
 *   --arch 86    for these compute capabilities alone
 *   --server-engine <folder>   the engine for servers, from a build on Linux for x86-64 with CUDA
 */
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { initWasm, Resvg } from '@resvg/resvg-wasm';
import { build } from 'electron-builder';
import { SERVER_ENGINE_FOLDER } from '#common/files/server-engine';
import { description, name, productName, version } from '../../package.json';
import { bundleApp } from '../bundle';
import { buildNative } from '../native';
import { packServerEngine } from '../server-engine/pack';
import { CAN_BUILD_SERVER_ENGINE, copyRuntime, serverCompiler } from '../server-engine/toolchain';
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

function addServerEngine(app: string, given: string | undefined, canPack: boolean): void {
  const into = path.join(app, SERVER_ENGINE_FOLDER);
  rmSync(into, { recursive: true, force: true });
  if (given) copyAll(given, into);
  else if (canPack) packServerEngine({ app, copyRuntime, into });
  else console.error('Without --server-engine, this package can use neither a server nor Colab.');
}

runScript(async () => {
  const { values } = parseArgs({
    options: {
      'cpu-only': { type: 'boolean', default: false },
      arch: { type: 'string' },
      'server-engine': { type: 'string' },
    },
  });
  const { 'cpu-only': cpuOnly, arch, 'server-engine': givenEngine } = values;
  if (!cpuOnly) checkToolkit();
  const [app, packages] = [path.join(STAGE, 'app'), path.join(out, 'package')];
  for (const folder of [STAGE, packages]) rmSync(folder, { recursive: true, force: true });

  copyClang(CLANG);
  await bundleApp();
  copyAll(path.join(out, 'app'), app);
  // On Linux one addon serves both, so the package too runs on an old C library.
  const compiler = CAN_BUILD_SERVER_ENGINE ? serverCompiler() : undefined;
  await buildNative({ release: true, arch, tests: false, cpuOnly, compiler, into: STAGE });
  addServerEngine(app, givenEngine, CAN_BUILD_SERVER_ENGINE && !cpuOnly);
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
