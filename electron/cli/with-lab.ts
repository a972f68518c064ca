import type { Lab } from '../host/lab';
import { inApp, libraryHome } from '../host/paths';
import { standaloneLab } from '../host/standalone';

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
): Promise<void> {
  const { lab, supervisor } = standaloneLab(inApp(), libraryHome(), {
    ...process.env,
    ...engineSettings,
  });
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
    await supervisor.stop();
  }
}
