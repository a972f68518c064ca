/** The page gets one channel, on which the main process checks every message. */
import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { CHANNEL, DROP_CHANNEL, type Bridge } from '#common/protocol/channel';

/** The paths of the last drop, if the page took that for itself. */
let taken: string[] = [];

const bridge: Bridge = {
  send: (message) => ipcRenderer.send(CHANNEL, message),
  listen: (onMessage) => void ipcRenderer.on(CHANNEL, (_, message: unknown) => onMessage(message)),
  passOnDrop() {
    const paths = taken.splice(0);
    if (paths.length > 0) ipcRenderer.send(DROP_CHANNEL, paths);
    return paths.length > 0;
  },
};
contextBridge.exposeInMainWorld(CHANNEL, bridge);

/** Electron 25 has no `webUtils`, and 45 has no `File.path`. A file that a script made has neither. */
const pathOf = (file: File & { path?: string }): string =>
  file.path ?? webUtils.getPathForFile(file);

// With their paths, dropped files can be read again later. The page never gets to name a path.
addEventListener('drop', (event) => {
  const paths = Array.from(event.dataTransfer?.files ?? [], pathOf);
  const isUsable = event.isTrusted && paths.length > 0 && !paths.includes('');
  taken = isUsable && event.defaultPrevented ? paths : [];
  if (!isUsable || event.defaultPrevented || document.querySelector('dialog[open]')) return;
  event.preventDefault();
  ipcRenderer.send(DROP_CHANNEL, paths);
});
