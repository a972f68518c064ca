/** Messages over a pair of byte streams, such as those of `ssh`, each behind a header with its length. */
import type { Readable, Writable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { StreamMessageReader, StreamMessageWriter, type Message } from 'vscode-jsonrpc/node';
import { bytes } from '#common/base/format';
import { MOST_FILE_BYTES } from '#common/files/json';
import type { Port } from '#common/protocol/rpc';

/** Slurm holds back a job's output until a line ends, so each message ends one. */
const AS_A_LINE = {
  name: 'application/json',
  encode: (message: Message) => Promise.resolve(Buffer.from(`${JSON.stringify(message)}\n`)),
};

export const STREAM_ENDED = 'The stream has ended.';

export function streamPort(input: Readable, output: Writable, mostBytes = MOST_FILE_BYTES): Port {
  const writer = new StreamMessageWriter(output, { contentTypeEncoder: AS_A_LINE });
  return {
    // Whoever cannot be written to has gone, which the end of the input will say.
    send: (message) => void writer.write(message as Message).catch(() => undefined),
    listen(onMessage, onClose) {
      const reader = new StreamMessageReader(input);
      let [isOpen, delivered, undeliveredBytes] = [true, 0, 0];

      /** The reader hands over a message in each turn of the event loop, and may still hold some. */
      async function close(cause: string): Promise<void> {
        input.destroy();
        for (let before = -1; before !== delivered; await nextTurn().then(() => nextTurn()))
          before = delivered;
        if (!isOpen) return;
        isOpen = false;
        onClose(cause);
      }

      // Its timer for a message that has half arrived would keep the process alive.
      reader.partialMessageTimeout = 0;
      let damage: string | undefined;
      reader.onError(() => void close((damage ??= 'It sent something that is no message.')));
      reader.onClose(() => void close(damage ?? STREAM_ENDED));
      reader.listen((message) => {
        [delivered, undeliveredBytes] = [delivered + 1, 0];
        if (isOpen) onMessage(message);
      });
      input.on('data', ({ length }: Buffer) => {
        if ((undeliveredBytes += length) > mostBytes)
          void close((damage ??= `It sent a message of more than ${bytes(mostBytes, 'round')}.`));
      });
      input.resume();
      if (input.closed) void close(STREAM_ENDED);
    },
  };
}
