import { PassThrough } from 'node:stream';
import fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import { STREAM_ENDED, streamPort } from './stream-port';

async function framed(messages) {
  const wire = new PassThrough();
  const written = [];
  let lines = 0;
  wire.on('data', (chunk) => (written.push(chunk), (lines += Number(chunk[0] !== 0x43))));
  const port = streamPort(new PassThrough(), wire);
  messages.forEach(port.send);
  await vi.waitUntil(() => lines === messages.length, { interval: 1, timeout: 60_000 });
  return Buffer.concat(written);
}

/** What a port makes of these pieces of a stream. */
function received(pieces, mostBytes = undefined) {
  const [wire, messages] = [new PassThrough(), []];
  return new Promise((resolve) => {
    streamPort(wire, new PassThrough(), mostBytes).listen(
      (message) => messages.push(message),
      (cause) => resolve({ messages, cause }),
    );
    for (const piece of pieces) wire.write(piece);
    wire.end();
  });
}

it('delivers every message before it closes, however the bytes are cut up', () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.record({ text: fc.string({ unit: 'grapheme' }) }, { noNullPrototype: true })),
      fc.integer({ min: 1, max: 500 }),
      async (messages, size) => {
        const all = await framed(messages);
        const pieces = Array.from({ length: Math.ceil(all.length / size) }, (_, index) =>
          all.subarray(index * size, (index + 1) * size),
        );
        expect(await received(pieces)).toEqual({ messages, cause: STREAM_ENDED });
      },
    ),
  ));

it('takes a header inside a message for text', async () => {
  const messages = [{ printed: 'Content-Length: 2\r\n\r\n{}' }];
  expect((await received([await framed(messages)])).messages).toEqual(messages);
});

it('closes at bytes that are no message, and at a message without end', async () => {
  expect(await received([await framed([{ a: 1 }]), 'Welcome!\r\n\r\n'])).toEqual({
    messages: [{ a: 1 }],
    cause: 'It sent something that is no message.',
  });
  const endless = await received(['Content-Length: 999999999\r\n\r\n', 'x'.repeat(5000)], 4096);
  expect(endless.cause).toMatch(/^It sent a message of more than 4/);
});
