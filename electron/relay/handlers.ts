import path from 'node:path';
import { NO_OPENSSL_SETTINGS } from '#common/files/server-engine';
import { greetingFor } from '#common/protocol/handshake';
import { relayCalls, SILENCE_SECONDS, type ChannelEvent } from '#common/protocol/relay';
import type { Context, Handlers, Port } from '#common/protocol/rpc';
import { forkEngine } from '../host/supervising/child-engine';
import { loginEnvironment } from './login-environment';
import { runSlurmJob } from './slurm-job';

/** `quit` ends the relay, and all that it has started. */
export function relayHandlers(quit: () => void): Handlers<typeof relayCalls> {
  const channels = new Map<number, Port>();
  let env = process.env;
  // A laptop that sleeps or leaves the network closes nothing, and would hold its GPU for hours.
  let deadline = setTimeout(quit, 1000 * SILENCE_SECONDS).unref();

  /** Answers with why the port closed. */
  const carry = (channel: number, port: Port, { emit }: Context<ChannelEvent>) =>
    new Promise<string>((resolve) => {
      channels.set(channel, port);
      port.listen((message) => emit({ type: 'message', message }), resolve);
      emit({ type: 'started' });
    }).finally(() => channels.delete(channel));

  return {
    hello: () => Promise.resolve(greetingFor(relayCalls)),

    heartbeat(seconds) {
      clearTimeout(deadline);
      deadline = setTimeout(quit, 1000 * seconds).unref();
      return Promise.resolve();
    },

    async prepare({ setup }) {
      env = await loginEnvironment(setup);
    },

    async startEngine({ channel }, context) {
      const engine = forkEngine(path.join(__dirname, 'engine.cjs'), {
        ...env,
        OPENSSL_CONF: NO_OPENSSL_SETTINGS,
      });
      context.signal.addEventListener('abort', () => engine.kill());
      const ending = await carry(channel, engine, context);
      // Slurm ends a job by sending this to all its processes. No run is to blame, so it is not told as a crash.
      if (ending === 'SIGTERM') quit();
      return ending;
    },

    startJob: ({ channel, flags }, context) =>
      runSlurmJob(flags, env, (port) => void carry(channel, port, context), context),

    send: ({ channel, message }) => Promise.resolve(channels.get(channel)?.send(message)),
  };
}
