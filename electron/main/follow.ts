import { once } from 'node:events';
import { unwatchFile, watchFile } from 'node:fs';
import path from 'node:path';
import { messageOf } from '#common/base/errors';
import type { Context } from '#common/protocol/rpc';
import { codeOf, readKernelFile } from '../host/disk/files';

/** Files are polled by name, because editors often save by putting a new one in the old one's place. */
export const POLLING = { interval: 250 };

export async function follow(
  file: string,
  { signal, emit }: Context<{ name: string; source: string }>,
  onProblem: (message: string) => void,
): Promise<void> {
  const report = async () =>
    emit({ name: path.basename(file), source: await readKernelFile(file) });
  // In the middle of such a save there may be no file. The next change brings it.
  const onChange = () =>
    void report().catch(
      (error: unknown) => codeOf(error) === 'ENOENT' || onProblem(messageOf(error)),
    );
  watchFile(file, POLLING, onChange);
  try {
    await report();
    if (!signal.aborted) await once(signal, 'abort');
  } finally {
    unwatchFile(file, onChange);
  }
}
