/** Menu choices and opened files, on their way to the page. */
import { once } from 'node:events';
import path from 'node:path';
import { messageOf } from '#common/base/errors';
import type { ShellEvent } from '#common/protocol/desktop';
import type { Context } from '#common/protocol/rpc';
import { readBytes } from '../host/files';

export class Shell {
  private watcher: ((event: ShellEvent) => void) | undefined;
  /** What came before the page was listening. */
  private readonly waiting: ShellEvent[] = [];

  send(event: ShellEvent): void {
    if (this.watcher) this.watcher(event);
    else this.waiting.push(event);
  }

  async openFiles(files: string[]): Promise<void> {
    for (const file of files) {
      try {
        this.send({
          type: 'file',
          name: path.basename(file),
          base64: Buffer.from(await readBytes(file)).toString('base64'),
        });
      } catch (error) {
        this.send({ type: 'problem', message: messageOf(error) });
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
