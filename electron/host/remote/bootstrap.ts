/** Takes a server from a bare `sh` to a running relay, and sends it the parts of the engine that it lacks. */
import { createReadStream } from 'node:fs';
import type { Readable, Writable } from 'node:stream';
import { sum } from '#common/base/collections';
import { whyUnsuited } from '#common/explaining/server-faults';
import { NODE_FLAG, SERVER_ENGINE_PARTS, type Manifest } from '#common/files/server-engine';
import { RELAY_READY } from '#common/protocol/relay';
import { nextAnnouncement, type Log } from './announcements';
import type { ServerEngine } from './server-engine';

/**
 * The shell reads this from the same input as the archives, so it is one command, which is read
 * whole before any of it runs. It holds nothing of the user's. A part is unpacked under another
 * name and then renamed, so two laptops may do this at once, and one that is cut off leaves nothing.
 */
const scriptFor = ({ runtime, app }: Manifest): string => String.raw`
{
  engines="${'$'}{XDG_CACHE_HOME:-$HOME/.cache}/warpscope/engines"
  say() { printf '\nwarpscope: %s\n' "$*"; }
  receive() {
    [ -d "$engines/$1-$2" ] && { touch "$engines/$1-$2"; return 0; }
    LC_ALL=C mkdir -p "$engines" && incoming=$(LC_ALL=C mktemp -d "$engines/incoming-XXXXXX") || exit
    trap 'rm -rf "$incoming"' EXIT
    trap 'exit 1' HUP INT TERM PIPE
    say send "$1"
    head -c "$3" | LC_ALL=C tar -xzomf - -C "$incoming" || exit
    mv -T "$incoming" "$engines/$1-$2" 2>/dev/null || [ -d "$engines/$1-$2" ] || exit
    rm -rf "$incoming"
  }
  say system "$(uname -sm)" "$(getconf GNU_LIBC_VERSION 2>/dev/null)"
  receive runtime ${runtime.digest} ${runtime.bytes}
  receive app ${app.digest} ${app.bytes}
  find "$engines" -mindepth 1 -maxdepth 1 -mtime +90 -exec rm -rf {} + 2>/dev/null
  unset NODE_OPTIONS
  exec "$engines/runtime-${runtime.digest}/bin/node" ${NODE_FLAG} "$engines/app-${app.digest}/relay.cjs"
}
`;

/** Answers whether the relay is ready. If it is not, the shell has ended, and `log` says why. */
export async function bootstrap(
  { stdin, stdout }: { stdin: Writable; stdout: Readable },
  engine: ServerEngine,
  log: Log,
  onProgress: (share: number) => void,
): Promise<boolean> {
  const { manifest } = engine;
  let [sent, total] = [0, 0];
  stdin.write(scriptFor(manifest));
  for (let line; (line = await nextAnnouncement(stdout, log)) !== RELAY_READY;) {
    if (line === undefined) return false;
    const [, system] = /^warpscope: system (.*)/.exec(line) ?? [];
    const problem = system && whyUnsuited(system);
    if (problem) throw new Error(problem);

    const part = SERVER_ENGINE_PARTS.find((name) => line === `warpscope: send ${name}`);
    if (!part) continue;
    const toCome = SERVER_ENGINE_PARTS.slice(SERVER_ENGINE_PARTS.indexOf(part));
    total ||= sum(toCome.map((name) => manifest[name].bytes));
    for await (const chunk of createReadStream(engine.fileOf(part)) as AsyncIterable<Buffer>) {
      // A server that stops reading has a reason, which its log will give.
      if (await new Promise((done) => stdin.write(chunk, done))) return false;
      onProgress((sent += chunk.length) / total);
    }
  }
  return true;
}
