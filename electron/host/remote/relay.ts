/** This computer's end of a relay: the one that `ssh` started, or one in a Slurm job behind it. */
import { once } from 'node:events';
import { z } from 'zod';
import { messageOf } from '#common/base/errors';
import { SERVER_SILENT, SLEPT, whyJobEnded } from '#common/explaining/server-faults';
import { shakeHands } from '#common/protocol/handshake';
import { channelEventSchema, relayCalls, type ChannelEvent } from '#common/protocol/relay';
import { connect, type Client, type Port } from '#common/protocol/rpc';
import type { EngineProcess } from '../supervising/supervisor';

const BEATS_IN_A_SILENCE = 6;

/** Its port closes once the other end has gone, with a sentence on why. */
export interface Transport extends Port {
  end(): void;
}

type Opener = (
  channel: number,
  context: { signal: AbortSignal; emit: (event: ChannelEvent) => void },
) => Promise<string>;

export class Relay {
  private readonly calls: Client<typeof relayCalls>;
  private readonly life = new AbortController();
  /** Its reason is a sentence. It is aborted before any call through this relay fails. */
  readonly lost = this.life.signal;
  /** Settles when the other end has gone, which is some time after `close`. */
  readonly ended: Promise<void>;
  private lastChannel = 0;
  private failCalls = (_cause: string): void => undefined;
  /** By the wall clock, which alone goes on while a computer sleeps. */
  private lastBeat = Date.now();
  private lastHeard = Date.now();
  private readonly beating: NodeJS.Timeout;

  constructor(
    private readonly transport: Transport,
    private readonly silenceSeconds: number,
  ) {
    let onEnd = (): void => undefined;
    this.ended = new Promise((resolve) => (onEnd = resolve));
    this.calls = connect(relayCalls, {
      send: (message) => transport.send(message),
      listen: (onMessage, onClose) => {
        this.failCalls = onClose;
        transport.listen(
          (message) => {
            this.lastHeard = Date.now();
            onMessage(message);
          },
          (cause) => {
            this.close(this.hasSlept() ? SLEPT : cause);
            onEnd();
          },
        );
      },
    });
    this.beating = setInterval(() => this.beat(), (1000 * silenceSeconds) / BEATS_IN_A_SILENCE);
    this.beat();
  }

  shakeHands(): Promise<void> {
    return shakeHands(this.calls, relayCalls);
  }

  prepare(setup: string | undefined): Promise<void> {
    return this.calls.prepare({ setup });
  }

  close(cause: string): void {
    if (this.lost.aborted) return;
    clearInterval(this.beating);
    this.life.abort(cause);
    this.failCalls(cause);
    this.transport.end();
  }

  startEngine(): EngineProcess {
    const port = this.open((channel, context) =>
      Promise.race([
        this.calls.startEngine({ channel }, context),
        // A cancel must not wait for a link that has gone silent.
        once(context.signal, 'abort').then(() => 'SIGKILL'),
      ]),
    );
    return { ...port, kill: () => port.end() };
  }

  /** Waits in Slurm's queue. If `signal` is aborted meanwhile, the place there is given up. */
  startJob(flags: string[], onQueued: (reason: string) => void, signal: AbortSignal) {
    return new Promise<Relay>((resolve, reject) => {
      let hasStarted = false;
      const port = this.open(
        async (channel, context) => {
          const log = await this.calls.startJob({ channel, flags }, context);
          return whyJobEnded(String(log), hasStarted);
        },
        (event) => {
          if (event.type === 'queued') onQueued(event.reason);
          if (event.type !== 'started' || hasStarted) return;
          hasStarted = true;
          resolve(new Relay(port, this.silenceSeconds));
        },
      );
      signal.addEventListener('abort', () => hasStarted || port.end());
      void port.closed.then((cause) => reject(new Error(cause)));
    });
  }

  private open(start: Opener, watch?: (event: ChannelEvent) => void) {
    const channel = ++this.lastChannel;
    const stop = new AbortController();
    let deliver = (_message: unknown): void => undefined;
    const emit = (sent: unknown) => {
      const event = channelEventSchema.parse(sent);
      if (event.type === 'message') deliver(event.message);
      else watch?.(event);
    };
    const closed = start(channel, { signal: stop.signal, emit })
      .then((ending) => z.string().max(1000).parse(ending))
      .catch(messageOf);
    const port: Transport = {
      send: (message) => void this.calls.send({ channel, message }).catch(() => undefined),
      listen(onMessage, onClose) {
        deliver = onMessage;
        void closed.then(onClose);
      },
      end: () => stop.abort(),
    };
    return { ...port, closed };
  }

  private hasSlept(): boolean {
    return Date.now() - this.lastBeat > 1000 * this.silenceSeconds;
  }

  private beat(): void {
    if (this.hasSlept()) return this.close(SLEPT);
    if (this.lastBeat - this.lastHeard > 1000 * this.silenceSeconds)
      return this.close(SERVER_SILENT);
    this.lastBeat = Date.now();
    this.calls.heartbeat(this.silenceSeconds).catch(() => undefined);
  }
}
