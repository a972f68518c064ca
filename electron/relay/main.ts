/** The process that `ssh` or `srun` starts on a server. Only it writes to the standard output. */
import { RELAY_READY, relayCalls } from '#common/protocol/relay';
import { serve } from '#common/protocol/rpc';
import { streamPort } from '../host/remote/stream-port';
import { relayHandlers } from './handlers';

/** An engine that is stuck in the driver may outlast even SIGKILL. */
const LAST_RESORT_MS = 15_000;

let isQuitting = false;

/** Closing the input cancels every call, and so ends each engine and job. Then nothing keeps us here. */
function quit(): void {
  isQuitting = true;
  process.stdin.destroy();
  setTimeout(() => process.exit(1), LAST_RESORT_MS).unref();
}

for (const name of ['SIGTERM', 'SIGHUP', 'SIGINT']) process.on(name, quit);
process.stdin.on('close', quit);
process.stdout.on('error', quit);

process.stdout.write(`\n${RELAY_READY}\n`);
const port = streamPort(process.stdin, process.stdout);
// The engines that we end must not be taken for ones that crashed.
serve(relayCalls, relayHandlers(quit), {
  ...port,
  send: (message) => isQuitting || port.send(message),
});
