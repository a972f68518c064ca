/** The one way out of the page: Electron's preload script, or a WebSocket to `warpscope serve`. */
import { toBase64 } from '#common/model/tile';
import { CHANNEL, type Bridge } from '#common/protocol/channel';
import { desktopCalls } from '#common/protocol/desktop';
import { labCalls } from '#common/protocol/lab';
import { connect, type Client } from '#common/protocol/rpc';

const RECONNECT_MS = 1000;
const PROBE_PATIENCE_MS = 5000;

const preload = (window as { [CHANNEL]?: Bridge })[CHANNEL];

/** Undefined in a browser. */
export const desktop = preload && connect(desktopCalls, preload);

export const passOnDrop = (): boolean => preload?.passOnDrop() ?? false;

function overSocket(): { client: Client<typeof labCalls>; socket: WebSocket } {
  const socket = new WebSocket(new URL('socket', location.href.replace(/^http/, 'ws')));
  const client = connect(labCalls, {
    send(message) {
      const send = () => socket.send(JSON.stringify(message));
      if (socket.readyState === WebSocket.CONNECTING) socket.addEventListener('open', send);
      else send();
    },
    listen(onMessage, onClose) {
      socket.addEventListener('message', ({ data }) => onMessage(JSON.parse(data as string)));
      socket.addEventListener('close', () => onClose('The connection to the server was lost.'));
    },
  });
  return { client, socket };
}

/** A new one takes its place when a browser connects again. */
export let lab: Client<typeof labCalls>;

/** `refused`: a server answers, but it has been started again, and has another token. */
export type Connection = 'open' | 'lost' | 'refused';

/** A failed WebSocket does not say why it failed. */
async function isRefused(): Promise<boolean> {
  const signal = AbortSignal.timeout(PROBE_PATIENCE_MS);
  const answer = await fetch('./', { method: 'HEAD', cache: 'no-store', signal }).catch(() => null);
  return answer?.status === 403;
}

/** Tells `onChange` how each attempt to reach the host went. Each takes the page's present address. */
export function stayConnected(onChange: (connection: Connection) => void): void {
  if (desktop) {
    lab = desktop;
    return onChange('open');
  }
  const { client, socket } = overSocket();
  lab = client;
  let opened = false;
  socket.addEventListener('open', () => {
    opened = true;
    onChange('open');
  });
  const onClose = async () => {
    onChange(!opened && (await isRefused()) ? 'refused' : 'lost');
    setTimeout(() => stayConnected(onChange), RECONNECT_MS);
  };
  socket.addEventListener('close', () => void onClose());
}

/** Answers false if the user backs out. */
export async function saveFile(name: string, contents: string | Blob): Promise<boolean> {
  const blob = new Blob([contents], { type: 'application/octet-stream' });
  if (desktop)
    return desktop.saveFile({ name, base64: toBase64(new Uint8Array(await blob.arrayBuffer())) });
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return true;
}

export function pickFiles(
  options: Partial<Pick<HTMLInputElement, 'multiple' | 'webkitdirectory'>> = {},
): Promise<File[]> {
  const input = Object.assign(document.createElement('input'), { type: 'file', ...options });
  return new Promise((resolve) => {
    input.addEventListener('change', () => resolve(Array.from(input.files ?? [])));
    input.addEventListener('cancel', () => resolve([]));
    input.click();
  });
}
