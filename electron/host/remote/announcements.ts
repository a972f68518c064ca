/** A server's start-up files may print anything. Our own lines are picked out from among that. */
import { once } from 'node:events';
import type { Readable } from 'node:stream';

const ANNOUNCEMENT = /^warpscope: [ -~]{1,200}$/;
const NEWLINE = 0x0a;
const KEPT_CHARACTERS = 8192;

/** The last of what a process has said, to explain its end. */
export class Log {
  text = '';

  add(more: string): void {
    this.text = (this.text + more).slice(-KEPT_CHARACTERS);
  }
}

/** The next line of ours, or undefined at the stream's end. What follows it is left unread. */
export async function nextAnnouncement(stream: Readable, noise: Log): Promise<string | undefined> {
  for (let unread = Buffer.alloc(0); ;) {
    const end = unread.indexOf(NEWLINE);
    if (end >= 0) {
      const line = unread.toString('utf8', 0, end);
      unread = unread.subarray(end + 1);
      if (ANNOUNCEMENT.test(line)) {
        stream.unshift(unread);
        return line;
      }
      noise.add(`${line}\n`);
      continue;
    }
    const chunk = stream.read() as Buffer | null;
    if (chunk) unread = Buffer.concat([unread.subarray(-KEPT_CHARACTERS), chunk]);
    else if (stream.closed) return undefined;
    else await readableOrClosed(stream);
  }
}

async function readableOrClosed(stream: Readable): Promise<void> {
  const over = new AbortController();
  await Promise.race(['readable', 'close'].map((name) => once(stream, name, over)));
  over.abort();
}
