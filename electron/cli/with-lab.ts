import type { Server } from '#common/model/server';
import type { Lab } from '../host/lab';
import { inApp, libraryHome } from '../host/paths';
import { standaloneLab } from '../host/standalone';
import { serverFrom, serverReporter, type ServerFlags } from './arguments/server-flags';

const INTERRUPTED = 130;

/** The engine ends with the command, so it need keep no output for later. */
export const NO_ZOOMING = { WARPSCOPE_PICTURE_MB: '0' };

/**
 * Runs a command, and leaves no engine behind. The first Ctrl-C aborts `signal`, so that the
 * command can hand over what it has. A second one exits at once.
 */
export async function withLab(
  command: (lab: Lab, signal: AbortSignal) => Promise<number | void>,
  engineSettings: NodeJS.ProcessEnv = {},
  server?: Server,
): Promise<void> {
  const { lab, supervisor, servers } = standaloneLab(inApp(), libraryHome(), {
    ...process.env,
    ...engineSettings,
  });
  if (server) servers.use(server);
  if (server) servers.watch(serverReporter());
  const interrupt = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM']) {
    process.on(name, () =>
      interrupt.signal.aborted ? process.exit(INTERRUPTED) : interrupt.abort(),
    );
  }
  try {
    const status = await command(lab, interrupt.signal);
    process.exitCode = interrupt.signal.aborted ? INTERRUPTED : (status ?? 0);
  } catch (error) {
    if (!interrupt.signal.aborted) throw error;
    process.exitCode = INTERRUPTED;
  } finally {
    await Promise.all([supervisor.stop(), servers.disconnect()]);
  }
}

/** The same, on the server that the flags name, if they name one. */
export const withLabOn =
  (flags: ServerFlags): typeof withLab =>
  (command, engineSettings) =>
    withLab(command, engineSettings, serverFrom(flags));
