import { app, dialog, type BrowserWindow } from 'electron';

/**
 * Answers with a function that sets what closing would lose. Only the user's own closing of the
 * window is questioned: a signal, or a system that is shutting down, cannot answer.
 */
export function askBeforeClosing(window: BrowserWindow): (warning: string) => void {
  let warning = '';
  let decided = false;
  async function ask(): Promise<void> {
    const { response } = await dialog.showMessageBox(window, {
      type: 'question',
      message: 'Close Warpscope?',
      detail: warning,
      buttons: ['Stay', 'Close'],
      cancelId: 0,
    });
    if (response === 1) app.quit();
  }
  app.on('before-quit', () => (decided = true));
  window.webContents.on('did-navigate', () => (warning = ''));
  window.on('close', (event) => {
    if (decided || !warning) return;
    event.preventDefault();
    void ask();
  });
  return (text) => void (warning = text);
}
