import { readFileSync } from 'node:fs';
import path from 'node:path';
import type { Configuration } from 'electron-builder';
import { out, root } from '../tools';

export const STAGE = path.join(out, 'stage');
export const CLANG = path.join(STAGE, 'clang');
export const ICON = path.join(root, 'renderer', 'public', 'icon.svg');
export const resource = (name: string): string => path.join(__dirname, 'resources', name);

/** The Electron that the project depends on, unless the environment names a copy on this machine. */
function electron(): Pick<Configuration, 'electronDist' | 'electronVersion'> {
  const electronDist = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  if (electronDist)
    return {
      electronDist,
      electronVersion: readFileSync(path.join(electronDist, 'version'), 'utf8').trim(),
    };
  const manifest = readFileSync(
    path.join(root, 'node_modules', 'electron', 'package.json'),
    'utf8',
  );
  return { electronVersion: (JSON.parse(manifest) as { version: string }).version };
}

export const configuration = (output: string, cpuOnly: boolean): Configuration => ({
  ...electron(),
  appId: 'app.warpscope.desktop',
  artifactName: `\${name}-\${version}${cpuOnly ? '-cpu' : ''}-\${os}-\${arch}.\${ext}`,
  directories: { output, buildResources: STAGE },
  icon: path.join(STAGE, 'icon.png'),
  // The bundles hold every dependency, and the addon is built already.
  beforeBuild: () => false,
  asarUnpack: ['*.node'],
  // A program cannot be run from inside the archive. The engine looks for it here.
  extraResources: [{ from: CLANG, to: 'clang' }],
  electronLanguages: ['en-US', 'en'],
  electronFuses: {
    // The warpscope command is the app's own binary, run as Node.js.
    runAsNode: true,
    enableNodeOptionsEnvironmentVariable: false,
    enableNodeCliInspectArguments: false,
    enableEmbeddedAsarIntegrityValidation: true,
    onlyLoadAppFromAsar: true,
    resetAdHocDarwinSignature: true,
  },
  fileAssociations: [
    {
      ext: 'warpscope',
      name: 'Warpscope snapshot',
      mimeType: 'application/x-warpscope',
      role: 'Viewer',
    },
  ],
  linux: {
    target: ['tar.gz'],
    executableName: 'warpscope-desktop',
    extraFiles: [{ from: resource('warpscope'), to: 'warpscope' }],
  },
  win: {
    target: ['nsis'],
    extraFiles: [{ from: resource('warpscope.cmd'), to: 'bin/warpscope.cmd' }],
  },
  // File associations need an installation for the whole machine.
  nsis: { oneClick: false, perMachine: true, allowToChangeInstallationDirectory: true },
  mac: {
    target: ['dmg'],
    minimumSystemVersion: '13.0',
    category: 'public.app-category.developer-tools',
    extraResources: [{ from: resource('warpscope'), to: 'warpscope' }],
  },
});
