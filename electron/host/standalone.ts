import path from 'node:path';
import { forkEngine } from './supervising/child-engine';
import { openLab, type Lab } from './lab';
import { engineEnvironment } from './library/toolkit';
import { libraryHome } from './paths';
import { Servers } from './remote/servers';
import { Supervisor } from './supervising/supervisor';

/** A lab without Electron, from the built app in `folder`. Its engine starts when first needed. */
export function standaloneLab(
  folder: string,
  home = libraryHome(),
  env = process.env,
): { lab: Lab; supervisor: Supervisor; servers: Servers } {
  const supervisor = new Supervisor(() =>
    forkEngine(path.join(folder, 'engine.cjs'), engineEnvironment(home, env)),
  );
  const servers = new Servers(supervisor, { app: folder, env });
  const lab = openLab(servers, { home, assets: path.join(folder, 'assets') });
  return { lab, supervisor, servers };
}
