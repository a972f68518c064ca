import { utilityProcess } from 'electron';
import type { EngineProcess } from '../host/supervising/supervisor';

export function forkUtilityEngine(script: string, env: NodeJS.ProcessEnv): EngineProcess {
  const child = utilityProcess.fork(script, [], { serviceName: 'Warpscope engine', env });
  let alive = true;
  child.once('exit', () => (alive = false));
  const kill = (): void => {
    if (!alive) return;
    if (child.pid === undefined) return void child.once('spawn', kill);
    try {
      process.kill(child.pid, 'SIGKILL');
    } catch {
      // It has just gone by itself.
    }
  };
  return {
    send: (message) => alive && child.postMessage(message),
    listen(onMessage, onClose) {
      child.on('message', onMessage);
      child.once('exit', (code) => onClose(`exit code ${code}`));
    },
    end: () => child.kill(),
    kill,
  };
}
