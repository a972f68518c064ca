import { spawnSync } from 'node:child_process';
import { cpSync, existsSync } from 'node:fs';
import path from 'node:path';

export const root = path.resolve(__dirname, '..');
export const out = path.join(root, 'out');

/** A failure whose message says all there is to say, so no stack is printed with it. */
export class BuildError extends Error {}

/** What a program prints, or undefined if it is missing or fails. */
export function outputOf(program: string, ...args: string[]): string | undefined {
  const { status, stdout } = spawnSync(program, args, { encoding: 'utf8' });
  return status === 0 ? stdout : undefined;
}

/**
 * Copies a file or a folder, with what its links lead to. The filter is needed: without one, Node.js
 * 22 for Windows crashes on a path with accents.
 */
export const copyAll = (from: string, to: string): void =>
  cpSync(from, to, { recursive: true, dereference: true, filter: (file) => existsSync(file) });

export function runScript(main: () => Promise<void> | void): void {
  Promise.resolve()
    .then(main)
    .catch((error: unknown) => {
      console.error(error instanceof BuildError ? error.message : error);
      process.exitCode = 1;
    });
}
