/** Makes the two archives that are sent to a server, and their manifest. */
import { createHash } from 'node:crypto';
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { create } from 'tar';
import {
  archiveOf,
  MANIFEST_FILE,
  SERVER_ENGINE_FOLDER,
  type Manifest,
  type ServerEnginePart,
} from '#common/files/server-engine';
import { version } from '../../package.json';

/** All else in `out/app` goes along, so a new file that an engine needs is never forgotten. */
const ONLY_FOR_A_DESKTOP = [
  'renderer',
  'raster',
  'main.cjs',
  'preload.cjs',
  'askpass.cjs',
  'assets/recordings',
  SERVER_ENGINE_FOLDER,
];

export interface ServerEngineOrder {
  /** The built app, with an addon for Linux. */
  app: string;
  /** Fills an empty folder with `bin/node`, and whatever that needs. */
  copyRuntime: (folder: string) => void;
  into: string;
  /** gzip's, from 1 to 9. */
  level?: number;
}

export function packServerEngine({ app, copyRuntime, into, level = 6 }: ServerEngineOrder): void {
  /** The same files give the same digest, so a server keeps a part that has not changed. */
  function pack(part: ServerEnginePart, fill: (folder: string) => void): Manifest['app'] {
    const cwd = mkdtempSync(path.join(os.tmpdir(), 'warpscope-'));
    const file = path.join(into, archiveOf(part));
    try {
      fill(cwd);
      const entries = readdirSync(cwd, { recursive: true, encoding: 'utf8' }).sort();
      const plain = { portable: true, noMtime: true, noDirRecurse: true };
      create({ ...plain, cwd, file, gzip: { level }, sync: true }, entries);
    } finally {
      rmSync(cwd, { recursive: true, force: true });
    }
    const bytes = readFileSync(file);
    const digest = createHash('sha256').update(bytes).digest('hex').slice(0, 16);
    return { digest, bytes: bytes.length };
  }

  const filter = (file: string) => !ONLY_FOR_A_DESKTOP.includes(path.relative(app, file));
  mkdirSync(into, { recursive: true });
  const manifest: Manifest = {
    version,
    runtime: pack('runtime', copyRuntime),
    app: pack('app', (folder) => cpSync(app, folder, { recursive: true, filter })),
  };
  writeFileSync(path.join(into, MANIFEST_FILE), JSON.stringify(manifest));
}
