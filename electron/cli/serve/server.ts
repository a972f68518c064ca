import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';
import { WebSocketServer, type WebSocket } from 'ws';
import { InputError, messageOf } from '#common/base/errors';
import { MOST_FILE_BYTES } from '#common/files/json';
import { labCalls } from '#common/protocol/lab';
import { serve, type Port } from '#common/protocol/rpc';
import { codeOf } from '../../host/disk/files';
import type { Lab } from '../../host/lab';
import { PAGE_HEADERS } from '../../host/page-headers';
import { refusal } from './gate';

const MALFORMED = 1007;

function portOf(socket: WebSocket): Port {
  // An oversized or broken frame closes this socket, and must not end the server.
  socket.on('error', () => undefined);
  return {
    send: (message) => socket.send(JSON.stringify(message), () => undefined),
    listen(onMessage, onClose) {
      socket.on('close', () => onClose('The browser has gone.'));
      socket.on('message', (data: Buffer) => {
        try {
          onMessage(JSON.parse(data.toString()));
        } catch {
          socket.close(MALFORMED, 'A message must be JSON.');
        }
      });
    },
  };
}

export interface WebServer {
  port: number;
  url: string;
  close(): void;
}

export async function startServer(lab: Lab, pageFolder: string, port: number): Promise<WebServer> {
  const token = randomBytes(24).toString('base64url');
  // It lists the folder once, and then serves only what was on the list.
  const files = sirv(pageFolder, { etag: true });
  const sockets = new WebSocketServer({ noServer: true, maxPayload: MOST_FILE_BYTES });

  const server = createServer((request, response) => {
    for (const [name, value] of Object.entries(PAGE_HEADERS)) response.setHeader(name, value);
    const reason = refusal(request, token, false);
    if (reason) return response.writeHead(403, { 'Content-Type': 'text/plain' }).end(reason);
    request.url = request.url?.slice(token.length + 1);
    if (!request.url?.startsWith('/'))
      return response.writeHead(302, { Location: `/${token}/` }).end();
    return files(request, response);
  });
  server.on('upgrade', (request, socket, head) => {
    socket.on('error', () => undefined);
    if (refusal(request, token, true))
      socket.end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n');
    else
      sockets.handleUpgrade(request, socket, head, (client) =>
        serve(labCalls, lab, portOf(client)),
      );
  });

  await once(server.listen(port, '127.0.0.1'), 'listening').catch((error: unknown) => {
    const cause = codeOf(error) === 'EADDRINUSE' ? 'it is in use' : messageOf(error);
    throw new InputError(`Could not listen on port ${port}: ${cause}. Choose another with --port.`);
  });
  const chosen = (server.address() as AddressInfo).port;
  return {
    port: chosen,
    url: `http://127.0.0.1:${chosen}/${token}/`,
    close() {
      for (const client of sockets.clients) client.terminate();
      server.close().closeAllConnections();
    },
  };
}
