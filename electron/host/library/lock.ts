import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { lock } from 'proper-lockfile';
import { codeOf, FileError } from '../disk/files';

/** The lock of a process that was killed is taken over once it is this old. */
const STALE_MS = 10_000;
const LONGEST_WAIT_MS = 60_000;

// The lock library ends the process on a signal that nobody else listens for. This one only means
// that a file has reached `ulimit -f`, and the write that fails says so.
process.on('SIGXFSZ', () => undefined);

/** The library's own retries would also wait out a read-only or full disk. */
async function acquire(folder: string): Promise<() => Promise<void>> {
  const deadline = Date.now() + LONGEST_WAIT_MS;
  for (;;) {
    try {
      return await lock(folder, {
        lockfilePath: path.join(folder, '.lock'),
        stale: STALE_MS,
        // It happens when a laptop sleeps with the lock held. Each file is still written whole.
        onCompromised: () => undefined,
      });
    } catch (error) {
      if (codeOf(error) !== 'ELOCKED') throw new FileError('write to', folder, error);
      if (Date.now() > deadline) throw new FileError('write to', folder, { code: 'EBUSY' });
      await sleep(10 + 40 * Math.random());
    }
  }
}

/** Runs `job` while no other job, in this process or another, has the folder. */
export async function withLock<Result>(
  folder: string,
  job: () => Promise<Result>,
): Promise<Result> {
  const release = await acquire(folder);
  try {
    return await job();
  } finally {
    await release().catch(() => undefined);
  }
}
