/** Standard output. If it fails, the command goes on and saves what it has, and then exits with 2. */
import { writeFileSync } from 'node:fs';
import { Socket } from 'node:net';
import { codeOf, FileError } from '../../host/disk/files';
import { BAD_INPUT } from '../exit-status';

let failure: unknown;

function noteFailure(error: unknown): void {
  failure ??= error;
}

export function output(data: string | Uint8Array): void {
  if (failure) return;
  try {
    // Pipes and terminals are sockets. For a file, Node.js's own stream ignores a short write.
    if (process.stdout instanceof Socket) process.stdout.write(data);
    else writeFileSync(1, data);
  } catch (error) {
    noteFailure(error);
  }
}

/** Whether all that was output so far has been taken. */
export const outputArrived = (): Promise<boolean> =>
  new Promise((resolve) => process.stdout.write('', (error) => resolve(!error && !failure)));

export function watchOutput(): void {
  process.stdout.on('error', noteFailure);
  // There is nowhere left to say so.
  process.stderr.on('error', () => undefined);
  process.on('exit', (status) => {
    // A reader such as `head` may leave early, and that is no fault of ours.
    if (!failure || codeOf(failure) === 'EPIPE') return;
    process.stderr.write(`${new FileError('write to', 'standard output', failure).message}\n`);
    process.exitCode = status || BAD_INPUT;
  });
}
