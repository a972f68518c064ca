import { once } from 'node:events';
import { unwatchFile, watchFile } from 'node:fs';
import { unique } from '#common/base/collections';
import { messageOf } from '#common/base/errors';
import { serialQueue } from '#common/base/queue';
import type { Program } from '#common/model/program';
import type { Context } from '#common/protocol/rpc';
import { readProgram } from '../host/disk/program-reading';
import { POLLING } from './follow';

/** A save may bring a new header, so what is watched grows with what is read. */
export async function followProgram(
  named: string[],
  { signal, emit }: Context<{ program?: Program; failure?: string }>,
): Promise<void> {
  const [watched, inTurn] = [new Set<string>(), serialQueue()];
  const onChange = () => void inTurn(report);
  function watch(files: string[]): void {
    for (const file of unique(files).filter((each) => !watched.has(each) && !signal.aborted)) {
      watched.add(file);
      watchFile(file, POLLING, onChange);
    }
  }
  async function report(): Promise<void> {
    try {
      const { program, paths } = await readProgram({ named });
      watch([...paths.values()]);
      emit({ program });
    } catch (error) {
      emit({ failure: messageOf(error) });
    }
  }
  watch(named);
  onChange();
  if (!signal.aborted) await once(signal, 'abort');
  for (const file of watched) unwatchFile(file, onChange);
}
