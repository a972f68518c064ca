/** npm 12 runs no package's install script unasked, so an installed command may lack its addon. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { accessSync, constants, existsSync } from 'node:fs';
import { lock } from 'proper-lockfile';
import { inApp } from '../host/paths';
import { tell } from './printing/terminal';

const BUILDER = inApp('..', 'addon-for-install.cjs');
const hasAddon = (): boolean => existsSync(inApp('warpscope.node'));

function isWritable(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/** A failure is told and no more, since some commands need no engine. */
export async function buildMissingAddon(): Promise<void> {
  if (hasAddon() || process.env.WARPSCOPE_ADDON || !existsSync(BUILDER)) return;
  const missing = "Warpscope's native part has not been built yet";
  if (!isWritable(inApp())) {
    const command = `"${process.execPath}" "${BUILDER}"`;
    return tell(`${missing}, and its folder is not yours to write. Build it with: sudo ${command}`);
  }
  tell(`${missing}. That takes a few minutes, once.`);
  // A second command waits for the first one's build.
  const release = await lock(BUILDER, { retries: { forever: true, maxTimeout: 1000 } });
  try {
    if (!hasAddon())
      await once(spawn(process.execPath, [BUILDER], { stdio: ['ignore', 2, 2] }), 'close');
  } finally {
    await release();
  }
}
