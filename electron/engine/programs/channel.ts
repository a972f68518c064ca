/** The engine's end of native/emulator/runtime/library/channel.inc. What comes in may be anything. */
import type { Duplex } from 'node:stream';

const CALL_BYTES = 160;
const NAME_BYTES = 48;
const ARGUMENTS = 12;
const MOST_PAYLOAD_BYTES = 2 ** 16;
const ORDER_KINDS = [
  'return',
  'write',
  'print',
  'copyIn',
  'copyOut',
  'copyOnHost',
  'map',
  'protect',
  'unmap',
  'mark',
] as const;

export interface Message {
  name: string;
  site: number;
  thread: number;
  /** Read as signed, so a size that is absurdly large is negative. */
  args: number[];
  payload: Buffer;
}

/** What the program's own process is to do before the call returns. */
export interface Order {
  kind: (typeof ORDER_KINDS)[number];
  to?: number;
  from?: number;
  bytes?: number;
  rows?: number;
  toPitch?: number;
  fromPitch?: number;
  value?: number;
  payload?: Uint8Array;
}

export class Garbled extends Error {}

/** They end when the program does. */
export async function* messagesFrom(channel: Duplex): AsyncGenerator<Message> {
  let unread = Buffer.alloc(0);
  try {
    for await (const chunk of channel as AsyncIterable<Buffer>) {
      unread = Buffer.concat([unread, chunk]);
      while (unread.length >= CALL_BYTES) {
        const call = unread;
        const end = CALL_BYTES + Number(call.readBigUInt64LE(56));
        if (end > CALL_BYTES + MOST_PAYLOAD_BYTES) throw new Garbled();
        if (call.length < end) break;
        unread = call.subarray(end);
        yield {
          name: call.toString('latin1', 0, NAME_BYTES).split('\0')[0] ?? '',
          site: call.readUInt32LE(48),
          thread: call.readUInt32LE(52),
          args: Array.from({ length: ARGUMENTS }, (_, index) =>
            Number(call.readBigInt64LE(64 + 8 * index)),
          ),
          payload: call.subarray(CALL_BYTES, end),
        };
      }
    }
  } catch (error) {
    // Any other error says only that the program has died with an answer unread.
    if (error instanceof Garbled) throw error;
  }
}

export const encodeOrders = (orders: Order[]): Buffer =>
  Buffer.concat(
    orders.flatMap(
      ({
        kind,
        to,
        from,
        payload,
        bytes = payload?.length,
        rows = 1,
        toPitch,
        fromPitch,
        value,
      }) => {
        const fields = [
          ORDER_KINDS.indexOf(kind),
          to,
          from,
          bytes,
          rows,
          toPitch,
          fromPitch,
          value,
        ];
        const head = new Uint8Array(
          BigInt64Array.from(fields, (field) => BigInt(field ?? 0)).buffer,
        );
        return payload ? [head, payload] : [head];
      },
    ),
  );

export const asInt = (...values: number[]): Uint8Array =>
  new Uint8Array(Int32Array.from(values).buffer);
/** A pointer, a handle or a size_t. */
export const asWord = (...values: number[]): Uint8Array =>
  new Uint8Array(BigInt64Array.from(values, BigInt).buffer);
