/** A network between ssh and sshd that a test can slow down, cut or silence. */
import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** `delayMs` is added in each direction. */
export async function startLink(serverPort, delayMs = 0) {
  const sockets = new Set();
  let isDown = false;

  function forward(from, to) {
    sockets.add(from.setNoDelay());
    const later = (step) => (delayMs ? setTimeout(step, delayMs) : step());
    from.on('data', (data) => later(() => to.write(data)));
    from.on('error', () => undefined);
    from.on('close', () => (sockets.delete(from), later(() => to.end())));
  }
  const listener = createServer((client) => {
    if (isDown) return void client.destroy();
    const server = connect(serverPort, '127.0.0.1');
    forward(client, server);
    forward(server, client);
  });
  await once(listener.listen(0, '127.0.0.1'), 'listening');

  const cut = () => sockets.forEach((socket) => socket.destroy());
  return {
    port: listener.address().port,
    cut,
    /** The connections stay open, and carry nothing more. */
    silence: () => sockets.forEach((socket) => socket.pause()),
    setDown: (down) => void (isDown = down),
    close: () => (cut(), listener.close()),
  };
}

export async function freePort() {
  const listener = createServer();
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  const { port } = listener.address();
  await once(listener.close(), 'close');
  return port;
}
