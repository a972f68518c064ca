import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { buildSync } from 'esbuild';
import { expect } from 'vitest';
import { scratch } from '../lab';

/** Runs the drill in a process of its own. `env` names a test addon, and its sanitizer's runtime. */
export function drillTheEmulator(env) {
  const outfile = path.join(scratch(), 'drill.cjs');
  const entryPoints = ['tests/support/ptx/drill.ts'];
  buildSync({ entryPoints, outfile, bundle: true, platform: 'node' });
  const options = { env: { ...process.env, ...env }, encoding: 'utf8' as const };
  const { stdout, stderr } = spawnSync(process.execPath, [outfile], options);
  expect(stdout, stderr).toBe('drilled\n');
}
