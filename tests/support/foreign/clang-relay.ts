/** Under Wine there is no clang for Windows, so the one that Linux packages carry answers for one. See clang-relay.c. */
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import path from 'node:path';
import { clangForPackages } from '../../../build/package/clang';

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

function answer(socket, request, toUnix, program) {
  const end = request.indexOf('\0\0');
  const [cwd, ...flags] = request.slice(0, end).split('\0').map(toUnix);
  const overlay = flags[flags.indexOf('-ivfsoverlay') + 1];
  if (flags.includes('-ivfsoverlay')) {
    const files = JSON.parse(readFileSync(overlay, 'utf8'), (_, value) =>
      typeof value === 'string' ? toUnix(value) : value,
    );
    writeFileSync(overlay, JSON.stringify(files));
  }
  const clang = execFile(program, flags, { cwd, maxBuffer: 2 ** 26 }, (error, stdout, stderr) =>
    socket.end(Buffer.concat([...framed(stdout), ...framed(stderr), numberOf(error ? 1 : 0)])),
  );
  clang.stdin.on('error', () => undefined).end(request.slice(end + 2));
}

export async function startClangRelay(toUnix) {
  const { home, program } = clangForPackages();
  const server = createServer({ allowHalfOpen: true }, (socket) => {
    let request = '';
    socket.setEncoding('utf8').on('error', () => undefined);
    socket
      .on('data', (text) => (request += text))
      .on('end', () => answer(socket, request, toUnix, path.join(home, program)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server;
}
