import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { app, BrowserWindow, dialog, session, type OpenDialogOptions } from 'electron';
import { SNAPSHOT_EXTENSION } from '#common/files/snapshot';
import { writeWhole } from '../host/disk/files';

/** Left to itself, Electron starts every dialog in Downloads, or wherever the app was started. */
let lastFolder: string | undefined;

function firstFolder(): string {
  try {
    return lastFolder ?? app.getPath('documents');
  } catch {
    return os.homedir();
  }
}

async function choose(window: BrowserWindow, options: OpenDialogOptions): Promise<string[]> {
  const { filePaths } = await dialog.showOpenDialog(window, {
    defaultPath: firstFolder(),
    ...options,
  });
  if (filePaths[0] && !options.defaultPath) lastFolder = path.dirname(filePaths[0]);
  return filePaths;
}

/** Only macOS has a dialog that takes both files and folders. */
export async function chooseFiles(
  window: BrowserWindow,
  kind: 'files' | 'folder',
): Promise<string[]> {
  if (kind === 'folder') {
    const options: OpenDialogOptions = { title: 'Open a folder', properties: ['openDirectory'] };
    return (await dialog.showOpenDialog(window, options)).filePaths;
  }
  const filters = [
    {
      name: 'Programs, snapshots and presets',
      extensions: ['cu', 'cuh', 'cpp', 'cc', 'c', 'h', 'hpp', SNAPSHOT_EXTENSION, 'json'],
    },
    { name: 'All files', extensions: ['*'] },
  ];
  return choose(window, { title: 'Open', filters, properties: ['openFile', 'multiSelections'] });
}

export const chooseOne = async (
  window: BrowserWindow,
  options: OpenDialogOptions,
): Promise<string | undefined> => (await choose(window, options))[0];

export const chooseToolkitFolder = (window: BrowserWindow): Promise<string | undefined> =>
  chooseOne(window, {
    title: 'The CUDA toolkit',
    defaultPath: process.env.ProgramFiles ?? '/usr/local',
    properties: ['openDirectory'],
  });

/** The page suggests a name, but only the user chooses where anything is written. */
export async function saveAs(
  window: BrowserWindow,
  name: string,
  contents: () => Promise<Uint8Array> | Uint8Array,
): Promise<boolean> {
  const extension = path.extname(name).slice(1);
  const { filePath } = await dialog.showSaveDialog(window, {
    title: 'Save',
    defaultPath: path.join(firstFolder(), path.basename(name)),
    filters: [{ name: extension.toUpperCase(), extensions: [extension] }],
    properties: ['showOverwriteConfirmation'],
  });
  if (!filePath) return false;
  lastFolder = path.dirname(filePath);
  await writeWhole(filePath, await contents());
  return true;
}

/** Prints in a hidden window that runs no script and may load nothing but the page itself. */
export async function pdfOf(html: string): Promise<Uint8Array> {
  const folder = await mkdtemp(path.join(os.tmpdir(), 'warpscope-'));
  const printing = session.fromPartition('printing');
  printing.webRequest.onBeforeRequest(({ resourceType, url }, answer) =>
    answer({ cancel: resourceType !== 'mainFrame' || !url.startsWith('file:') }),
  );
  const printer = new BrowserWindow({
    show: false,
    webPreferences: { javascript: false, sandbox: true, session: printing },
  });
  try {
    const file = path.join(folder, 'report.html');
    await writeFile(file, html);
    await printer.loadFile(file);
    return await printer.webContents.printToPDF({
      pageSize: 'A4',
      printBackground: true,
      scale: 0.8,
    });
  } finally {
    printer.destroy();
    await rm(folder, { recursive: true, force: true });
  }
}
