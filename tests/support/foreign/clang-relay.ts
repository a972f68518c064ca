/** Under Wine there is no clang for Windows, so this machine's answers for one. See clang-relay.c. */
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';

function numberOf(value) {
  const bytes = Buffer.alloc(4);
  bytes.writeInt32LE(value);
  return bytes;
}

/** Windows' clang ends its lines as Windows does. */
function framed(text) {
  const bytes = Buffer.from(text.replaceAll('\n', '\r\n'));
  return [numberOf(bytes.length), bytes];
}

function answer(socket, request, toUnix) {
  const end = request.indexOf('\0\0');
  const [cwd, ...flags] = request.slice(0, end).split('\0').map(toUnix);
  const overlay = flags[flags.indexOf('-ivfsoverlay') + 1];
  if (flags.includes('-ivfsoverlay')) {
    const files = JSON.parse(readFileSync(overlay, 'utf8'), (_, value) =>
      typeof value === 'string' ? toUnix(value) : value,
    );
    writeFileSync(overlay, JSON.stringify(files));
  }
  const clang = execFile('clang', flags, { cwd, maxBuffer: 2 ** 26 }, (error, stdout, stderr) =>
    socket.end(Buffer.concat([...framed(stdout), ...framed(stderr), numberOf(error ? 1 : 0)])),
  );
  clang.stdin.on('error', () => undefined).end(request.slice(end + 2));
}

export async function startClangRelay(toUnix) {
  const server = createServer({ allowHalfOpen: true }, (socket) => {
    let request = '';
    socket.setEncoding('utf8').on('error', () => undefined);
    socket.on('data', (text) => (request += text)).on('end', () => answer(socket, request, toUnix));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server;
}
