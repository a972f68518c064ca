/**
 * A relay is the process that `ssh` starts on a server. It starts engines and Slurm jobs, and carries
 * their messages, so that neither a crash nor a new job needs another login. A job holds a relay too.
 */
import { z } from 'zod';
import { hello } from './handshake';
import { call } from './rpc';

/** Whatever a server prints before this line is a greeting, and all that follows is messages. */
export const RELAY_READY = 'warpscope: ready';

/** Either end gives up on the other after this long without a word. */
export const SILENCE_SECONDS = 60;

export const channelEventSchema = z.discriminatedUnion('type', [
  /** `reason` is Slurm's own word, such as Priority. */
  z.object({ type: z.literal('queued'), reason: z.string().max(1000) }),
  z.object({ type: z.literal('started') }),
  z.object({ type: z.literal('message'), message: z.unknown() }),
]);
export type ChannelEvent = z.infer<typeof channelEventSchema>;

const channel = z.int();

export const relayCalls = {
  hello,
  /** The relay ends, with all that it has started, unless another comes within so many seconds. */
  heartbeat: call()(z.number().positive()),
  /** Later engines and jobs get the environment of a login shell that has run this code. */
  prepare: call()(z.object({ setup: z.string().optional() })),
  /** Answers with how the engine ended. A cancel kills it. */
  startEngine: call<string, ChannelEvent>()(z.object({ channel })),
  /** Answers with the last that `srun` said. A cancel gives the job back, or leaves the queue. */
  startJob: call<string, ChannelEvent>()(z.object({ channel, flags: z.array(z.string()) })),
  send: call()(z.object({ channel, message: z.unknown() })),
};
