import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { InputError, quoted } from '#common/base/errors';
import { inApp } from '../../host/paths';
import { tell } from '../printing/terminal';
import { serveInterface } from './serve';

/** In the installed app, this command runs on the app's own binary. */
const IS_INSTALLED = process.versions.electron !== undefined;

/** Asking the package for its path is what makes it download the binary. */
function findElectron(): string | undefined {
  if (IS_INSTALLED) return process.execPath;
  try {
    const binary: unknown = createRequire(__filename)('electron');
    return typeof binary === 'string' && existsSync(binary) ? binary : undefined;
  } catch {
    return undefined;
  }
}

/** Opens the desktop app, or where there can be none, says so and serves the interface. */
export async function openApp(words: string[]): Promise<void> {
  // Whatever follows "--" and looks like a switch is for Chromium.
  const files = words.filter((word) => !word.startsWith('--'));
  const missing = files.find((file) => !existsSync(file));
  if (missing)
    throw new InputError(
      `${quoted(missing)} is neither a command nor a file. "warpscope --help" lists the commands.`,
    );

  const { DISPLAY, WAYLAND_DISPLAY } = process.env;
  const hasDisplay = process.platform !== 'linux' || DISPLAY || WAYLAND_DISPLAY;
  const electron = hasDisplay && findElectron();
  if (electron) {
    // Chromium refuses to run its sandbox as root.
    const switches = [
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
      ...words.filter((word) => !files.includes(word)),
    ];
    const app = spawn(
      electron,
      [
        ...(IS_INSTALLED ? [] : [inApp('main.cjs')]),
        ...switches,
        ...files.map((file) => path.resolve(file)),
      ],
      { stdio: 'inherit', env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined } },
    );
    const [code, signal] = (await once(app, 'exit')) as [number | null, string | null];
    if (code === 0 || ['SIGINT', 'SIGTERM', 'SIGKILL'].includes(signal ?? '')) return;
  }
  const reason = !hasDisplay
    ? 'There is no display'
    : electron
      ? 'The desktop app could not run'
      : 'Electron is not installed, or could not be downloaded (that takes Node.js 22.12 or later)';
  tell(`${reason}, so Warpscope is serving its interface to a browser.`);
  if (files.length > 0) tell('A browser cannot open files by name: drop them on its page.');
  await serveInterface();
}
