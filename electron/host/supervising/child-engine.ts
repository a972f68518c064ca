import { fork } from 'node:child_process';
import type { EngineProcess } from './supervisor';

/** The engine as a child process, for when there is no Electron. */
export function forkEngine(script: string, env = process.env): EngineProcess {
  // Whatever native code prints goes to stderr, and never into our own output.
  const child = fork(script, { env, stdio: ['ignore', 2, 2, 'ipc'], execArgv: [] });
  // Node.js stops waiting for the channel after a write in the background. If the engine then died
  // with messages unread, our process would have nothing to wait for, and would end in silence.
  child.channel?.ref();
  return {
    send: (message) => child.send(message as object, () => undefined),
    listen(onMessage, onClose) {
      child.on('message', onMessage);
      child.on('error', ({ message }) => child.pid === undefined && onClose(message));
      // Its last messages may still be on their way when it exits.
      child.once('exit', (code, signal) => {
        const close = () => onClose(signal ?? `exit code ${code}`);
        if (child.connected) child.once('disconnect', close);
        else close();
      });
    },
    end: () => child.connected && child.disconnect(),
    kill: () => child.kill('SIGKILL'),
  };
}
