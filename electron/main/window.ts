import { BrowserWindow, nativeTheme, screen, shell } from 'electron';
import { DARK, LIGHT } from '#common/views/charts/theme';
import type { Settings } from '#common/files/settings/settings';
import { isWebAddress } from '#common/protocol/address';
import { inApp } from '../host/paths';
import { HOME_PAGE } from './pages';

type Size = NonNullable<Settings['window']>;

/** The web clipboard needs this. The page is given nothing else. */
const ALLOWED = 'clipboard-sanitized-write';
/** A page that dies again within this time is not loaded a third time. */
const RELOAD_PAUSE_MS = 3000;

/** Only the size is remembered: Wayland lets no app choose its position. */
export function openWindow(
  { width, height, maximized }: Size = { width: 1440, height: 900, maximized: false },
): BrowserWindow {
  const workArea = screen.getPrimaryDisplay().workAreaSize;
  const window = new BrowserWindow({
    title: 'Warpscope',
    width: Math.min(width, workArea.width),
    height: Math.min(height, workArea.height),
    minWidth: 960,
    minHeight: 600,
    backgroundColor: (nativeTheme.shouldUseDarkColors ? DARK : LIGHT).background,
    webPreferences: {
      preload: inApp('preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      spellcheck: false,
    },
  });
  if (maximized) window.maximize();

  const { webContents } = window;
  webContents.session.setPermissionRequestHandler((_, permission, answer) =>
    answer(permission === ALLOWED),
  );
  webContents.setWindowOpenHandler(({ url }) => {
    // A link in a problem's statement. Any other scheme could start a program.
    if (isWebAddress(url)) void shell.openExternal(url);
    return { action: 'deny' };
  });
  webContents.on('will-navigate', (event, url) => url === HOME_PAGE || event.preventDefault());
  let diedAt = -Infinity;
  webContents.on('render-process-gone', (_, { reason }) => {
    if (reason !== 'clean-exit' && Date.now() - diedAt > RELOAD_PAUSE_MS) webContents.reload();
    diedAt = Date.now();
  });
  void window.loadURL(HOME_PAGE);
  return window;
}

export function sizeOf(window: BrowserWindow): Size {
  const { width, height } = window.getNormalBounds();
  return { width, height, maximized: window.isMaximized() };
}
