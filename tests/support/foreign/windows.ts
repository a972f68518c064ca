/** A copy of the project with the addon for Windows, and Windows' Node.js to run it under Wine. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  closeSync,
  cpSync,
  mkdirSync,
  openSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { condaEnvironment } from '../../../build/conda';
import lock from '../../../package-lock.json';
import { output } from '../commands';
import { scratch } from '../lab';
import { buildAddon, buildFolder, NODE_HEADERS } from './addon-build';
import { startClangRelay } from './clang-relay';

/** Spaces, accents, and letters that no Western code page has. */
export const HOME = 'C:\\users\\Zoë Dvořák 王';
export const PROJECT = `${HOME}\\mes études\\warpscope`;
const GCC = 'x86_64-w64-mingw32-gcc-posix';
const COPIED = [
  'assets',
  'build',
  'docs',
  'electron',
  'native',
  'tests',
  'package.json',
  'tsconfig.json',
  'renderer',
];

async function addonFor(target) {
  const cwd = buildFolder('windows');
  mkdirSync(cwd, { recursive: true });
  for (const name of ['node_api', 'js_native_api'])
    await output(
      'x86_64-w64-mingw32-dlltool',
      ['-d', `${NODE_HEADERS}/def/${name}.def`, '-l', `${name}.a`],
      { cwd },
    );
  const fma = path.join(import.meta.dirname, 'fused-multiply-add.c');
  await output(GCC, ['-O2', '-mfma', '-c', fma, '-o', 'fma.o'], { cwd });
  const options = {
    CMAKE_SYSTEM_NAME: 'Windows',
    CMAKE_SYSTEM_PROCESSOR: 'AMD64',
    CMAKE_CXX_COMPILER: 'x86_64-w64-mingw32-g++-posix',
    CMAKE_JS_LIB: ['node_api.a', 'js_native_api.a', 'fma.o']
      .map((name) => path.join(cwd, name))
      .join(';'),
  };
  return buildAddon('windows', options, target);
}

/** The native parts of the bundlers, which npm installs only for the system that it runs on. */
async function modulesForWindows() {
  const wanted = Object.entries(lock.packages)
    .filter(([, { os, cpu }]) => os?.includes('win32') && cpu?.includes('x64'))
    .map(([folder, { version }]) => `${folder.split('node_modules/').at(-1)}@${version}`);
  const cwd = path.resolve('out/foreign/windows');
  mkdirSync(cwd, { recursive: true });
  writeFileSync(path.join(cwd, 'package.json'), '{}');
  await output(
    'npm',
    ['install', '--force', '--ignore-scripts', '--prefer-offline', '--no-audit', ...wanted],
    { cwd },
  );
  return path.join(cwd, 'node_modules');
}

export async function startWindows() {
  const WINEPREFIX = scratch();
  const wineEnv = {
    PATH: process.env.PATH,
    HOME: WINEPREFIX,
    LANG: 'C.UTF-8',
    NO_COLOR: '1',
    WINEPREFIX,
    WINEDEBUG: '-all',
    WINEDLLOVERRIDES: 'mscoree,mshtml,winemenubuilder.exe=',
  };
  const toUnix = (text) =>
    /^[CZ]:\\/.test(text)
      ? path.join(text[0] === 'C' ? `${WINEPREFIX}/drive_c` : '/', ...text.split('\\').slice(1))
      : text;
  const toWindows = (file) => `Z:${file.replaceAll('/', '\\')}`;

  /** Node.js cannot write to a Unix pipe from under Wine, so its output goes through a file. */
  async function wine(args, env = {}, cwd = WINEPREFIX) {
    const log = path.join(scratch(), 'output');
    const file = openSync(log, 'w');
    const child = spawn('wine', args, {
      cwd,
      env: { ...wineEnv, ...env },
      stdio: ['ignore', file, file],
    });
    closeSync(file);
    const [status] = await once(child, 'exit');
    return { status, output: readFileSync(log, 'utf8') };
  }

  async function compile(source, target, ...flags) {
    mkdirSync(path.dirname(toUnix(target)), { recursive: true });
    const file = path.join(import.meta.dirname, source);
    await output(GCC, [file, '-o', toUnix(target), ...flags]);
  }

  await wine(['winecfg', '-v', 'win10']);
  // Wine takes these from its registry, whatever its own environment says.
  mkdirSync(toUnix(`${HOME}\\Temp`), { recursive: true });
  for (const name of ['TEMP', 'TMP'])
    await wine(['reg', 'add', 'HKCU\\Environment', '/f', '/v', name, '/d', `${HOME}\\Temp`]);
  await compile('random-bytes.c', 'C:\\windows\\system32\\bcryptprimitives.dll', '-shared');
  await compile(
    'clang-relay.c',
    'C:\\Program Files\\LLVM\\bin\\clang.exe',
    '-municode',
    '-lws2_32',
  );

  const project = toUnix(PROJECT);
  for (const part of COPIED) cpSync(part, path.join(project, part), { recursive: true });
  symlinkSync(path.resolve('node_modules'), path.join(project, 'node_modules'));
  cpSync(await addonFor('warpscope'), path.join(project, 'out/app/warpscope.node'));
  cpSync(await addonFor('warpscope-test'), path.join(project, 'out/warpscope-test.node'));

  const node = condaEnvironment(
    'node-for-windows',
    ['nodejs=22'],
    '--platform=win-64',
    '--no-deps',
  );
  const relay = await startClangRelay(toUnix);
  const forNode = {
    NODE_PATH: toWindows(await modulesForWindows()),
    CLANG_RELAY_PORT: String(relay.address().port),
  };
  return {
    toUnix,
    toWindows,
    compile,
    node: (args, env = {}) =>
      wine([path.join(node, 'node.exe'), ...args], { ...forNode, ...env }, project),
    async stop() {
      relay.close();
      await output('wineserver', ['--kill'], { env: wineEnv }).catch(() => undefined);
    },
  };
}
