/** Typed calls over anything that carries JSON: Electron's IPC, a WebSocket, or a framed pipe. */
import { z } from 'zod';
import { InputError, messageOf } from '../base/errors';

export interface Port {
  send(message: unknown): void;
  /** Called once. */
  listen(onMessage: (message: unknown) => void, onClose: (cause: string) => void): void;
}

/** The other side has gone, with calls unanswered. */
export class Disconnected extends Error {}

export interface Call<Input = unknown, Output = unknown, Event = unknown> {
  /** A caller is not trusted, so its input is checked. */
  input: z.ZodType<Input>;
  types?: { output: Output; event: Event };
}

export const call =
  <Output = void, Event = never>() =>
  <Input>(input: z.ZodType<Input>): Call<Input, Output, Event> => ({ input });

export interface Context<Event> {
  /** Asks the call to end early. It still answers, with what it has. */
  signal: AbortSignal;
  emit: (event: Event) => void;
}

type Api = Record<string, Call>;

export type Client<Calls extends Api> = {
  [Name in keyof Calls]: Calls[Name] extends Call<infer Input, infer Output, infer Event>
    ? (input: Input, context?: Partial<Context<Event>>) => Promise<Output>
    : never;
};

export type Handlers<Calls extends Api> = {
  [Name in keyof Calls]: Calls[Name] extends Call<infer Input, infer Output, infer Event>
    ? (input: Input, context: Context<Event>) => Promise<Output>
    : never;
};

const askSchema = z.union([
  z.object({ id: z.int(), call: z.string(), input: z.unknown().optional() }),
  z.object({ id: z.int(), cancel: z.literal(true) }),
]);

const replySchema = z.object({
  id: z.int(),
  event: z.unknown().optional(),
  output: z.unknown().optional(),
  error: z
    .object({
      message: z.string(),
      /** It marks the user's own mistake. */
      path: z.array(z.union([z.string(), z.number()])).optional(),
    })
    .optional(),
});
type Reply = z.infer<typeof replySchema>;

type Handler = (input: unknown, context: Context<unknown>) => Promise<unknown>;

/** Answers calls until the port closes, which cancels those under way. */
export function serve<Calls extends Api>(
  calls: Calls,
  handlers: Handlers<Calls>,
  port: Port,
): void {
  const underWay = new Map<number, AbortController>();
  const reply = (message: Reply) => port.send(message);

  async function answer(id: number, name: string, input: unknown): Promise<void> {
    const controller = new AbortController();
    underWay.set(id, controller);
    try {
      const parsed = Object.hasOwn(calls, name) ? calls[name]?.input.safeParse(input) : undefined;
      if (!parsed) throw new InputError('There is no such call.');
      if (!parsed.success) throw new InputError(z.prettifyError(parsed.error));
      const context = { signal: controller.signal, emit: (event: unknown) => reply({ id, event }) };
      reply({ id, output: await (handlers[name] as Handler)(parsed.data, context) });
    } catch (error) {
      reply({
        id,
        error: {
          message: messageOf(error),
          ...(error instanceof InputError && { path: error.path }),
        },
      });
    } finally {
      underWay.delete(id);
    }
  }

  port.listen(
    (message) => {
      const ask = askSchema.safeParse(message).data;
      if (!ask) reply({ id: 0, error: { message: 'The message is malformed.' } });
      else if ('cancel' in ask) underWay.get(ask.id)?.abort();
      else if (!underWay.has(ask.id)) void answer(ask.id, ask.call, ask.input);
    },
    () => underWay.forEach((controller) => controller.abort()),
  );
}

/** A call whose `emit` throws is cancelled, and fails with that error. */
export function connect<Calls extends Api>(calls: Calls, port: Port): Client<Calls> {
  const waiting = new Map<number, (reply: Reply | Disconnected) => void>();
  let lastId = 0;
  let closed: Disconnected | undefined;

  port.listen(
    (message) => {
      const reply = replySchema.safeParse(message).data;
      if (reply) waiting.get(reply.id)?.(reply);
    },
    (cause) => {
      closed = new Disconnected(cause);
      for (const take of waiting.values()) take(closed);
    },
  );

  const caller =
    (name: string) =>
    (input: unknown, { signal, emit }: Partial<Context<unknown>> = {}) =>
      new Promise((resolve, reject) => {
        if (closed) return reject(closed);
        const id = ++lastId;
        const cancel = () => port.send({ id, cancel: true });
        const forget = () => {
          waiting.delete(id);
          signal?.removeEventListener('abort', cancel);
        };
        function pass(event: unknown): void {
          try {
            emit?.(event);
          } catch (error) {
            forget();
            cancel();
            reject(error instanceof Error ? error : new Error(messageOf(error)));
          }
        }
        waiting.set(id, (reply) => {
          if ('event' in reply) return pass(reply.event);
          forget();
          if (reply instanceof Disconnected) return reject(reply);
          if (!reply.error) return resolve(reply.output);
          const { message, path } = reply.error;
          reject(path ? new InputError(message, path) : new Error(message));
        });
        port.send({ id, call: name, input });
        if (signal?.aborted) cancel();
        else signal?.addEventListener('abort', cancel);
      });

  return Object.fromEntries(
    Object.keys(calls).map((name) => [name, caller(name)]),
  ) as Client<Calls>;
}
