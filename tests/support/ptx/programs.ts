import path from 'node:path';
import { buildSync } from 'esbuild';
import { scratch } from '../lab';

/** One of the programs in this folder, as a file that any Node.js can run. */
export function bundled(name) {
  const outfile = path.join(scratch(), `${name}.cjs`);
  const entryPoints = [`tests/support/ptx/${name}.ts`];
  buildSync({ entryPoints, outfile, bundle: true, platform: 'node', target: 'node18' });
  return outfile;
}
