/** What the native menus offer. A browser has the same shortcuts, where it lets a page take them. */
import { builtInProblems } from '../model/problems/catalogue';

export interface Command {
  label: string;
  /** With Ctrl, or Cmd on a Mac. */
  key?: string;
}

const FIXED = {
  open: { label: 'Open…', key: 'O' },
  newProgram: { label: 'New Program', key: 'N' },
  openFolder: { label: 'Open Folder…', key: 'Shift+O' },
  reload: { label: 'Reload from Disk', key: 'Shift+L' },
  savePreset: { label: 'Save as Preset…', key: 'Shift+S' },
  saveSnapshot: { label: 'Save Snapshot…', key: 'S' },
  export: { label: 'Export…', key: 'E' },
  run: { label: 'Run', key: 'Enter' },
  testCases: { label: 'Test All Cases', key: 'Shift+A' },
  cancel: { label: 'Cancel', key: '.' },
  sweepSizes: { label: 'Sweep Sizes', key: 'Shift+Enter' },
  reset: { label: 'Reset GPU' },
  server: { label: 'Connect to a Server…' },
  course: { label: 'Learn', key: 'L' },
  presets: { label: 'Presets', key: 'P' },
  history: { label: 'History', key: 'Shift+H' },
  class: { label: 'Grade a Class' },
  verify: { label: 'Verify Files' },
  device: { label: 'Device', key: 'D' },
  about: { label: 'About Warpscope' },
} satisfies Record<string, Command>;

export type CommandId = keyof typeof FIXED | `experiment:${string}`;

export const commands: Record<CommandId, Command> = {
  ...FIXED,
  ...Object.fromEntries(
    builtInProblems.map(({ name, title }, index) => [
      `experiment:${name}`,
      { label: title, key: index < 9 ? String(index + 1) : undefined },
    ]),
  ),
};
