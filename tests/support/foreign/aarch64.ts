/** Debian's Node.js for 64-bit Arm, under qemu. Nothing is installed, and root is not needed. */
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { output } from '../commands';
import { filesIn } from '../fixtures';
import { scratch } from '../lab';
import { buildAddon } from './addon-build';

const SYSTEM = path.resolve('out/foreign/aarch64');

async function unpackNode() {
  const state = scratch();
  for (const folder of ['lists', 'archives'])
    mkdirSync(path.join(state, folder, 'partial'), { recursive: true });
  writeFileSync(path.join(state, 'status'), '');
  const options = Object.entries({
    'APT::Architecture': 'arm64',
    'APT::Architectures': 'arm64',
    'APT::Sandbox::User': 'root',
    'Dir::State': state,
    'Dir::State::status': path.join(state, 'status'),
    'Dir::Cache': state,
  }).map(([name, value]) => `-o${name}=${value}`);
  await output('apt-get', [...options, 'update']);
  await output('apt-get', [
    ...options,
    'install',
    '--yes',
    '--download-only',
    '--no-install-recommends',
    'nodejs',
  ]);
  mkdirSync(SYSTEM, { recursive: true });
  for (const file of filesIn(path.join(state, 'archives')))
    if (file.endsWith('.deb')) await output('dpkg-deb', ['--extract', file, SYSTEM]);
  writeFileSync(path.join(SYSTEM, 'complete'), '');
}

/** A script that stands for `node`. What that Node.js starts in its turn runs on this machine's own. */
export async function nodeForAarch64() {
  if (!existsSync(path.join(SYSTEM, 'complete'))) await unpackNode();
  const script = path.join(scratch(), 'node');
  writeFileSync(`${script}.cjs`, `process.execPath = ${JSON.stringify(process.execPath)};`);
  const qemu = `qemu-aarch64 -cpu cortex-a76 -L '${SYSTEM}'`;
  writeFileSync(
    script,
    `#!/bin/sh\nexec ${qemu} '${SYSTEM}/usr/bin/node' --require "$0.cjs" "$@"\n`,
    { mode: 0o755 },
  );
  return script;
}

export const addonForAarch64 = () =>
  buildAddon(
    'aarch64',
    {
      CMAKE_SYSTEM_NAME: 'Linux',
      CMAKE_SYSTEM_PROCESSOR: 'aarch64',
      CMAKE_CXX_COMPILER: 'aarch64-linux-gnu-g++',
    },
    'warpscope-test',
  );
