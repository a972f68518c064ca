import path from 'node:path';
import { app, nativeTheme, session } from 'electron';
import type { desktopCalls } from '#common/protocol/desktop';
import type { Handlers } from '#common/protocol/rpc';
import { openLab, UNWATCHED } from '../host/lab';
import { lastServer, saveLastServer } from '../host/library/last-server';
import { engineEnvironment, saveToolkit } from '../host/library/toolkit';
import { inApp, libraryHome } from '../host/paths';
import { readProgram } from '../host/disk/program-reading';
import { Servers } from '../host/remote/servers';
import { configuredHosts } from '../host/remote/ssh-hosts';
import { Supervisor } from '../host/supervising/supervisor';
import { askBeforeClosing } from './closing';
import { chooseFiles, pdfOf, saveAs, chooseOne, chooseToolkitFolder } from './dialogs';
import { follow } from './follow';
import { followProgram } from './follow-program';
import { openGateway } from './gateway';
import { installMenu } from './menu';
import { readOpened } from './opening';
import { Origins } from './origins';
import { registerScheme, servePages } from './pages';
import { PageEvents } from './page-events';
import { forkUtilityEngine } from './utility-engine';
import { openWindow, sizeOf } from './window';

/** In a checkout, the first argument that is no switch is the app itself. */
const filesIn = (argv: string[]): string[] =>
  argv
    .filter((argument) => !argument.startsWith('-'))
    .slice(app.isPackaged ? 1 : 2)
    .map((file) => path.resolve(file));

const supervisor = new Supervisor(() =>
  forkUtilityEngine(inApp('engine.cjs'), engineEnvironment(libraryHome())),
);
const servers = new Servers(supervisor, { app: inApp(), env: process.env, relaysQuestions: true });
const lab = openLab(servers, { home: libraryHome(), assets: inApp('assets') });
const origins = new Origins(path.join(libraryHome(), 'origins'));
const pageEvents = new PageEvents(origins);

async function start(): Promise<void> {
  const [settings] = await Promise.all([lab.loadSettings(undefined, UNWATCHED), app.whenReady()]);
  // The engine starts while the page loads. The page shows a failure.
  supervisor.engine().catch(() => undefined);
  nativeTheme.themeSource = settings.theme ?? 'system';
  servePages(inApp('renderer'));

  const window = openWindow(settings.window);
  const open = async (kind: 'files' | 'folder') =>
    pageEvents.openFiles(await chooseFiles(window, kind));
  installMenu((command) =>
    command === 'open' ? void open('files') : pageEvents.send({ type: 'command', command }),
  );
  const setCloseWarning = askBeforeClosing(window);
  const handlers: Handlers<typeof desktopCalls> = {
    ...lab,
    watchShell: (_, context) => pageEvents.watch(context),
    chooseFiles: open,
    reopen: async (id) => readOpened(await origins.pathsOf(id), origins),
    async readProgram({ id, args }) {
      const { program, data } = await readProgram({ named: await origins.pathsOf(id), args });
      return { program, data };
    },
    followProgram: async (id, context) => followProgram(await origins.pathsOf(id), context),
    saveFile: ({ name, base64 }) => saveAs(window, name, () => Buffer.from(base64, 'base64')),
    savePdf: ({ name, html }) => saveAs(window, name, () => pdfOf(html)),
    async followFile(_, context) {
      const file = await chooseOne(window, {
        title: 'Follow a kernel',
        filters: [{ name: 'CUDA', extensions: ['cu', 'cuh'] }],
      });
      if (file)
        await follow(file, context, (message) => pageEvents.send({ type: 'failure', message }));
    },
    async chooseToolkit() {
      const folder = await chooseToolkitFolder(window);
      if (!folder) return;
      await saveToolkit(libraryHome(), folder);
      supervisor.restart();
    },
    knownServers: async () => ({
      hosts: await configuredHosts(),
      last: await lastServer(libraryHome()),
    }),
    async connectServer(server, { signal }) {
      await servers.connect(server, signal);
      // A library that cannot be written to costs only some typing next time.
      await saveLastServer(libraryHome(), server).catch(() => undefined);
    },
    disconnectServer: () => servers.disconnect(),
    answerLogin: ({ id, answer }) => Promise.resolve(servers.answer(id, answer)),
    setCloseWarning: (warning) => Promise.resolve(setCloseWarning(warning)),
    setTheme: (theme) => Promise.resolve(void (nativeTheme.themeSource = theme)),
  };
  openGateway(window.webContents, handlers, (paths) => void pageEvents.openFiles(paths));

  app.on('second-instance', (_event, _argv, _folder, files) => {
    if (window.isMinimized()) window.restore();
    window.focus();
    void pageEvents.openFiles(files as string[]);
  });

  let size = sizeOf(window);
  window.on('close', () => (size = sizeOf(window)));
  app.on('window-all-closed', () => app.quit());
  app.once('will-quit', (event) => {
    event.preventDefault();
    // It waits its turn behind whatever the page saved as it closed.
    const saving = lab.saveSettings({ window: size }, UNWATCHED);
    session.defaultSession.flushStorageData();
    void Promise.allSettled([saving, supervisor.stop(), servers.disconnect()]).then(() =>
      app.exit(),
    );
  });
  await pageEvents.openFiles(filesIn(process.argv));
}

app.setName('Warpscope');
// A library that has been moved takes Chromium's own files along, so that two never share them.
if (process.env.WARPSCOPE_HOME) app.setPath('userData', path.join(libraryHome(), 'chromium'));
registerScheme();
app.on('open-file', (event, file) => {
  event.preventDefault();
  void pageEvents.openFiles([file]);
});
// A second start hands its files to the first window.
if (app.requestSingleInstanceLock(filesIn(process.argv))) void start();
else app.quit();
