import type { IpcMainEvent, WebContents } from 'electron';
import { CHANNEL, DROP_CHANNEL } from '#common/protocol/channel';
import { desktopCalls } from '#common/protocol/desktop';
import { serve, type Handlers } from '#common/protocol/rpc';
import { HOME_PAGE } from './pages';

/** Answers a window's own page, and nothing else. A reload or a crash cancels all that it had asked. */
export function openGateway(
  contents: WebContents,
  handlers: Handlers<typeof desktopCalls>,
  onDrop: (paths: string[]) => void,
): void {
  let page: { deliver(message: unknown): void; close(cause: string): void } | undefined;

  function connect(): void {
    serve(desktopCalls, handlers, {
      send: (message) =>
        void (page === own && !contents.isDestroyed() && contents.send(CHANNEL, message)),
      listen: (deliver, close) => (page = { deliver, close }),
    });
    const own = page;
  }
  function disconnect(): void {
    page?.close('The page has gone.');
    page = undefined;
  }

  const isFromPage = ({ senderFrame }: IpcMainEvent): boolean =>
    senderFrame === contents.mainFrame && senderFrame.url.startsWith(HOME_PAGE);

  contents.ipc.on(DROP_CHANNEL, (event, paths: string[]) => isFromPage(event) && onDrop(paths));
  contents.ipc.on(CHANNEL, (event, message: unknown) => {
    if (!isFromPage(event)) return;
    if (!page) connect();
    page?.deliver(message);
  });
  contents
    .on('did-navigate', disconnect)
    .on('render-process-gone', disconnect)
    .on('destroyed', disconnect);
}
