/** The page gets one channel, on which the main process checks every message. */
import { contextBridge, ipcRenderer } from 'electron';
import { CHANNEL, type Bridge } from '#common/protocol/channel';

const bridge: Bridge = {
  send: (message) => ipcRenderer.send(CHANNEL, message),
  listen: (onMessage) => void ipcRenderer.on(CHANNEL, (_, message: unknown) => onMessage(message)),
};
contextBridge.exposeInMainWorld(CHANNEL, bridge);
