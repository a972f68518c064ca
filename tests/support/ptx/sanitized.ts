import { spawnSync } from 'node:child_process';
import { expect } from 'vitest';
import { bundled } from './programs';

/** Runs the drill in a process of its own. `env` names a test addon, and its sanitizer's runtime. */
export function drillTheEmulator(env) {
  const options = { env: { ...process.env, ...env }, encoding: 'utf8' as const };
  const { stdout, stderr } = spawnSync(process.execPath, [bundled('drill')], options);
  expect(stdout, stderr).toBe('drilled\n');
}
