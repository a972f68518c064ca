import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { BrowserWindow, dialog, session, type OpenDialogOptions } from 'electron';
import { SNAPSHOT_EXTENSION } from '#common/files/snapshot';
import { writeWhole } from '../host/files';

export async function chooseFiles(window: BrowserWindow): Promise<string[]> {
  const filters = [
    { name: 'Snapshots and presets', extensions: [SNAPSHOT_EXTENSION, 'json'] },
    { name: 'All files', extensions: ['*'] },
  ];
  return (
    await dialog.showOpenDialog(window, {
      title: 'Open',
      filters,
      properties: ['openFile', 'multiSelections'],
    })
  ).filePaths;
}

export const chooseOne = async (
  window: BrowserWindow,
  options: OpenDialogOptions,
): Promise<string | undefined> => (await dialog.showOpenDialog(window, options)).filePaths[0];

/** The page suggests a name, but only the user chooses where anything is written. */
export async function saveAs(
  window: BrowserWindow,
  name: string,
  contents: () => Promise<Uint8Array> | Uint8Array,
): Promise<boolean> {
  const extension = path.extname(name).slice(1);
  const { filePath } = await dialog.showSaveDialog(window, {
    title: 'Save',
    defaultPath: path.basename(name),
    filters: [{ name: extension.toUpperCase(), extensions: [extension] }],
    properties: ['showOverwriteConfirmation'],
  });
  if (!filePath) return false;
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
