/** The engine process. The addon may crash it, and then crashes nothing else. */
import { engineCalls } from '#common/protocol/engine';
import { serve, type Port } from '#common/protocol/rpc';
import { loadAddon } from './addon/addon';
import { Workbench } from './workbench';
import { addonSettings, describeFacilities } from './machine/environment';
import { rethrowExplained } from './addon/faults';
import { engineHandlers } from './handlers';
import { watchedAddon } from './addon/watched-addon';

interface ParentPort {
  postMessage(message: unknown): void;
  on(event: 'message', listener: (event: { data: unknown }) => void): void;
}

/** Electron's utility process has a parent port, and a child of the CLI has an IPC channel. */
function portToHost(isBusy: () => boolean): Port {
  const { parentPort } = process as { parentPort?: ParentPort };
  if (parentPort) {
    return {
      send: (message) => parentPort.postMessage(message),
      listen: (onMessage) => parentPort.on('message', ({ data }) => onMessage(data)),
    };
  }
  // An orderly exit would wait for the GPU, and so for ever if a user's kernel never ends. It would
  // also run the libraries' destructors, under the feet of a worker that still loads or uses them.
  process.on('disconnect', () =>
    isBusy() ? process.kill(process.pid, 'SIGKILL') : process.exit(0),
  );
  return {
    send: (message) => process.send?.(message, undefined, undefined, () => undefined),
    listen: (onMessage) => process.on('message', onMessage),
  };
}

let isWorking = (): boolean => false;

async function openWorkbench(): Promise<Workbench> {
  const settings = addonSettings();
  const watched = watchedAddon(loadAddon(settings));
  const { addon } = watched;
  isWorking = watched.isWorking;
  return new Workbench(
    addon,
    await describeFacilities(addon, settings).catch(rethrowExplained),
    settings.profiling,
  );
}

// Ctrl-C reaches the whole process group, and it is for the host to say what happens then.
process.on('SIGINT', () => undefined);
const opening = openWorkbench();
// Every call reports a failure to open.
let workbench: Workbench | undefined;
opening.then((opened) => (workbench = opened)).catch(() => undefined);
serve(
  engineCalls,
  engineHandlers(opening),
  portToHost(() => isWorking() || workbench?.isOpen === true),
);
