import { chmodSync, cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { build as esbuild, type BuildOptions, type Plugin } from 'esbuild';
import { RASTER_FONTS } from './fonts';
import { licencesOf } from './licences';
import { copyAll, out, root } from './tools';
import { gatherProblems } from './problems';
import { emulatorSources } from './emulator-sources';
import { packReplayKernels } from './textbook/committed-ptx';

const app = path.join(out, 'app');

/** esbuild cannot tell that Zod's translations are unused. Each process would load them as it starts. */
const withoutZodLocales: Plugin = {
  name: 'without-zod-locales',
  setup: (build) =>
    build.onLoad({ filter: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({ contents: '' })),
};

/** Everything runs on Electron 25 too, whose Node is 18 and whose Chromium is 114. */
const FOR_NODE: BuildOptions = {
  absWorkingDir: root,
  bundle: true,
  platform: 'node',
  format: 'cjs',
  target: 'node18',
  mainFields: ['module', 'main'],
  outExtension: { '.js': '.cjs' },
  external: ['electron', 'playwright-core', 'cmake-js/*', 'bufferutil', 'utf-8-validate'],
  define: { 'process.env.NODE_ENV': '"production"' },
  plugins: [withoutZodLocales],
  logLevel: 'warning',
};

/** This and the next answer with the files that went in. */
async function bundleProcesses(): Promise<string[]> {
  const entryPoints = {
    main: 'electron/main/main.ts',
    preload: 'electron/preload/main.ts',
    engine: 'electron/engine/main.ts',
    compiler: 'electron/engine/compiling/main.ts',
    relay: 'electron/relay/main.ts',
    askpass: 'electron/host/remote/askpass-main.ts',
    cli: 'electron/cli/main.ts',
  };
  const { metafile } = await esbuild({ ...FOR_NODE, entryPoints, outdir: app, metafile: true });
  chmodSync(path.join(app, 'cli.cjs'), 0o755);
  // An installed npm package builds its addon with this.
  await esbuild({ ...FOR_NODE, entryPoints: ['build/addon-for-install.ts'], outdir: out });
  return Object.keys(metafile.inputs);
}

async function bundleRenderer(): Promise<string[]> {
  const { build } = await import('vite');
  const result = await build({
    configFile: false,
    root: path.join(root, 'renderer'),
    base: './',
    logLevel: 'warn',
    build: {
      outDir: path.join(app, 'renderer'),
      emptyOutDir: true,
      target: 'chrome114',
      // The content security policy allows no inlined fonts.
      assetsInlineLimit: 0,
      chunkSizeWarningLimit: 1000,
      // React's "use client" in the icon library means nothing outside a server.
      rolldownOptions: {
        onwarn: (warning, warn) => warning.code !== 'MODULE_LEVEL_DIRECTIVE' && warn(warning),
      },
    },
  });
  const chunks = 'output' in result ? result.output : [];
  return chunks.flatMap((chunk) => (chunk.type === 'chunk' ? chunk.moduleIds : []));
}

/** Everything in `out/app` but the addon. */
export async function bundleApp(): Promise<void> {
  gatherProblems();
  copyAssets();
  packSources('cuda-headers.json', 'include');
  packSources('program-runtime.json', 'runtime', ['include', 'library', 'on_gpu']);
  packCoreHeaders();
  packReplayKernels(app);
  const inputs = (await Promise.all([bundleProcesses(), bundleRenderer()])).flat();
  writeFileSync(path.join(app, 'assets', 'licences.txt'), licencesOf(inputs));
}

/** What clang compiles a user's code with. Packers drop files that look like sources. */
function packSources(pack: string, part: string, inside?: string[]): void {
  writeFileSync(path.join(app, pack), JSON.stringify(emulatorSources(part, inside)));
}

/** The emulator's curand_kernel.h includes these. */
function packCoreHeaders(): void {
  const headers = ['philox.h', 'range.h'].map((name) => [
    name,
    readFileSync(path.join(root, 'native', 'core', name), 'utf8'),
  ]);
  writeFileSync(path.join(app, 'core-headers.json'), JSON.stringify(Object.fromEntries(headers)));
}

function copyAssets(): void {
  for (const folder of ['assets', 'raster'])
    rmSync(path.join(app, folder), { recursive: true, force: true });
  copyAll(path.join(root, 'assets'), path.join(app, 'assets'));
  // For `warpscope explain`. The window has the whole manual in its own bundle.
  copyAll(path.join(root, 'docs', 'findings'), path.join(app, 'assets', 'findings'));
  // What the CLI needs to turn SVG into PNG.
  const raster = {
    'resvg.wasm': '@resvg/resvg-wasm/index_bg.wasm',
    ...Object.fromEntries(
      RASTER_FONTS.map((font, rank) => [
        String(rank).padStart(2, '0') + path.extname(font[1]),
        font.join('/'),
      ]),
    ),
  };
  for (const [name, from] of Object.entries(raster))
    cpSync(path.join(root, 'node_modules', from), path.join(app, 'raster', name));
}

/** These run on machines with a GPU, which may have Node.js and nothing else. */
export async function bundleScripts(): Promise<void> {
  const entryPoints = {
    'gpu-suite': 'tests/gpu/suite.ts',
    bench: 'tests/bench/kernels.ts',
    screenshots: 'tests/bench/screenshots.ts',
    'bench-app': 'tests/bench/app.ts',
    record: 'build/record.ts',
  };
  await esbuild({ ...FOR_NODE, entryPoints, outdir: out });
}
