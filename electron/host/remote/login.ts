/** From a server's name to a relay that is ready for work. */
import path from 'node:path';
import { CONNECTION_CUT, whyNotStarted } from '#common/explaining/server-faults';
import type { Server } from '#common/model/server';
import { VersionMismatch } from '#common/protocol/handshake';
import { STREAM_ENDED, streamPort } from './stream-port';
import { listenForQuestions, type Asker } from './askpass';
import { bootstrap } from './bootstrap';
import { Relay, type Transport } from './relay';
import { BUILD_IT, findServerEngine } from './server-engine';
import { silenceSeconds } from './settings';
import { startSsh, type Ssh } from './ssh';

/** How long the server may take to end its engines and jobs, before `ssh` is ended regardless. */
const GRACE_MS = 5000;

export interface LoginSetting {
  /** The folder of the bundles. */
  app: string;
  env: NodeJS.ProcessEnv;
  /** Without it, `ssh` asks its questions in the terminal. */
  ask?: Asker;
}

function transportOver({ process: ssh, ended }: Ssh): Transport {
  const port = streamPort(ssh.stdout, ssh.stdin);
  function end(): void {
    ssh.stdin.end();
    setTimeout(() => ssh.kill('SIGKILL'), GRACE_MS).unref();
  }
  return {
    send: (message) => port.send(message),
    listen: (onMessage, onClose) =>
      port.listen(onMessage, (cause) => {
        const damage = `The connection to the server was closed. ${cause} A start-up file there, such as .bashrc, may have left a program running that prints.`;
        end();
        void ended.then(() => onClose(cause === STREAM_ENDED ? CONNECTION_CUT : damage));
      }),
    end,
  };
}

export async function logIn(
  { host, setup }: Server,
  { app, env, ask }: LoginSetting,
  onInstalling: (share: number) => void,
  signal: AbortSignal,
): Promise<Relay> {
  const [engine, silence] = [await findServerEngine(app, env), silenceSeconds(env)];
  signal.throwIfAborted();
  const questions = ask && (await listenForQuestions(path.join(app, 'askpass.cjs'), ask));
  const ssh = startSsh(host, { ...env, ...questions?.env });
  const giveUp = () => ssh.process.kill();
  signal.addEventListener('abort', giveUp);
  try {
    signal.throwIfAborted();
    if (!(await bootstrap(ssh.process, engine, ssh.log, onInstalling))) {
      await ssh.ended;
      throw new Error(whyNotStarted(ssh.log.text));
    }
    const relay = new Relay(transportOver(ssh), silence);
    await Promise.all([relay.shakeHands(), relay.prepare(setup)]);
    return relay;
  } catch (error) {
    giveUp();
    // Were the helper to go first, ssh would try an empty password, which counts against the user.
    await ssh.ended;
    if (!(error instanceof VersionMismatch)) throw error;
    throw new VersionMismatch(`The server's engine does not fit. ${error.message} ${BUILD_IT}`);
  } finally {
    signal.removeEventListener('abort', giveUp);
    await questions?.close();
  }
}
