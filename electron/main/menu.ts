import { Menu, type MenuItemConstructorOptions } from 'electron';
import { commands, shortcutWith, type CommandId } from '#common/protocol/commands';
import { builtInNames } from '#common/model/problems/catalogue';

export function installMenu(choose: (command: CommandId) => void): void {
  const item = (id: CommandId): MenuItemConstructorOptions => {
    const accelerator = shortcutWith('CmdOrCtrl', id);
    return { id, label: commands[id]?.label, accelerator, click: () => choose(id) };
  };
  const line = { type: 'separator' } as const;
  const isMac = process.platform === 'darwin';
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...(isMac ? [{ role: 'appMenu' } as const] : []),
      {
        label: '&File',
        submenu: [
          item('newProgram'),
          item('open'),
          item('openFolder'),
          item('reload'),
          line,
          item('saveSnapshot'),
          item('savePreset'),
          item('export'),
          line,
          // Closing the one window quits, and asks first if that would lose something.
          isMac ? { role: 'close' } : { role: 'close', label: '&Quit', accelerator: 'Ctrl+Q' },
        ],
      },
      { role: 'editMenu' },
      {
        label: '&Run',
        submenu: [
          item('run'),
          item('sweepSizes'),
          item('testCases'),
          item('cancel'),
          line,
          item('server'),
          item('reset'),
        ],
      },
      {
        label: '&View',
        submenu: [
          item('course'),
          line,
          ...builtInNames.map((name) => item(`experiment:${name}`)),
          line,
          ...(['presets', 'history', 'class', 'verify', 'device'] as const).map(item),
          line,
          ...(['resetZoom', 'zoomIn', 'zoomOut', 'togglefullscreen'] as const).map((role) => ({
            role,
          })),
        ],
      },
      { role: 'windowMenu' },
      { role: 'help', submenu: [item('manual'), item('glossary'), line, item('about')] },
    ]),
  );
}
