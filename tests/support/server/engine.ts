import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { join, quote } from 'shlex';
import { packServerEngine } from '../../../build/server-engine/pack';
import { APP, scratch } from '../lab';

/**
 * This build and this Node.js, packed as for a server. The release tests cover the portable one.
 * Without its runtime it packs at once, and runs only for this user on this machine.
 */
export function packTestEngine({ app = APP, withRuntime = true } = {}) {
  const into = scratch();
  function copyRuntime(folder) {
    const node = path.join(folder, 'bin', 'node');
    mkdirSync(path.dirname(node));
    if (withRuntime) cpSync(process.execPath, node, { dereference: true });
    else writeFileSync(node, `#!/bin/sh\nexec ${quote(process.execPath)} "$@"\n`, { mode: 0o755 });
  }
  packServerEngine({ app, copyRuntime, into, level: 1 });
  return into;
}

/** A laptop whose `ssh` is only a shell on this machine, with a new home and a bare PATH. */
export const withoutNetwork = (engine) => ({
  WARPSCOPE_SERVER_ENGINE: engine,
  WARPSCOPE_SSH: join([
    'env',
    '-i',
    `HOME=${scratch()}`,
    'PATH=/usr/bin:/bin',
    'sh',
    '-c',
    'exec sh',
  ]),
});
