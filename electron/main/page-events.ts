/** Menu choices and opened files, on their way to the page. */
import { once } from 'node:events';
import { messageOf } from '#common/base/errors';
import type { ShellEvent } from '#common/protocol/desktop';
import type { Context } from '#common/protocol/rpc';
import { groupFiles } from '#common/files/grouping';
import { isFolder, readOpened } from './opening';
import type { Origins } from './origins';

export class PageEvents {
  private watcher: ((event: ShellEvent) => void) | undefined;
  /** What came before the page was listening. */
  private readonly waiting: ShellEvent[] = [];

  constructor(private readonly origins: Origins) {}

  send(event: ShellEvent): void {
    if (this.watcher) this.watcher(event);
    else this.waiting.push(event);
  }

  async openFiles(paths: string[]): Promise<void> {
    const folders: string[] = [];
    for (const each of paths) if (await isFolder(each)) folders.push(each);
    const files = paths.filter((each) => !folders.includes(each));
    for (const group of [...groupFiles(files), ...folders.map((folder) => [folder])]) {
      try {
        this.send(await readOpened(group, this.origins));
      } catch (error) {
        this.send({ type: 'failure', message: messageOf(error) });
      }
    }
  }

  async watch({ signal, emit }: Context<ShellEvent>): Promise<void> {
    this.watcher = emit;
    this.waiting.splice(0).forEach(emit);
    await once(signal, 'abort');
    if (this.watcher === emit) this.watcher = undefined;
  }
}
