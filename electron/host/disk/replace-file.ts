import { randomBytes } from 'node:crypto';
import type { Stats } from 'node:fs';
import { realpath, rm } from 'node:fs/promises';
import path from 'node:path';
import fs from 'stubborn-fs';

/** Windows refuses a rename while a virus scanner or a reader has the file open. */
const RENAME_RETRIES = { timeout: 5000, interval: 100 };
const NO_RETRIES = { timeout: 0 };

/**
 * Writes beside the file, and renames once every byte is on the disk. A link still leads to the
 * file afterwards, and the file keeps its owner and mode.
 *
 * write-file-atomic and atomically would do this in one call, but both take a short write of a
 * buffer for a whole one, so on a nearly full disk they put half a file in place of a good one.
 */
export async function replaceFile(
  file: string,
  data: string | Uint8Array,
  existing?: Stats,
): Promise<void> {
  const target = existing ? await realpath(file) : file;
  const temporary = path.join(path.dirname(target), `.${randomBytes(8).toString('hex')}.tmp`);
  try {
    const descriptor = await fs.retry.open(NO_RETRIES)(temporary, 'wx', existing?.mode);
    try {
      await fs.retry.writeFile(NO_RETRIES)(descriptor, data);
      await fs.retry.fsync(NO_RETRIES)(descriptor);
    } finally {
      await fs.retry.close(NO_RETRIES)(descriptor);
    }
    if (existing) {
      // Some file systems have neither, and that is no reason to lose the contents.
      await Promise.allSettled([
        fs.attempt.chown(temporary, existing.uid, existing.gid),
        fs.attempt.chmod(temporary, existing.mode),
      ]);
    }
    await fs.retry.rename(RENAME_RETRIES)(temporary, target);
  } catch (error) {
    await rm(temporary, { force: true }).catch(() => undefined);
    throw error;
  }
}
