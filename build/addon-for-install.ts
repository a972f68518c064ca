/** An npm package has everything built but the addon, which is made for the machine it lands on. */
import { rmSync } from 'node:fs';
import path from 'node:path';
import { buildNative } from './native';
import { out, runScript } from './tools';

runScript(async () => {
  await buildNative({ release: false, tests: false });
  rmSync(path.join(out, 'cmake'), { recursive: true });
});
