/** What the native menus offer. A browser has the same shortcuts, where it lets a page take them. */
import { builtInProblems } from '../model/problems/catalogue';

export interface Command {
  label: string;
  /** With Ctrl, or Cmd on a Mac, unless it is a function key. */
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
  manual: { label: 'Manual', key: 'F1' },
  glossary: { label: 'Glossary' },
  about: { label: 'About Warpscope' },
} satisfies Record<string, Command>;

export type CommandId = keyof typeof FIXED | `experiment:${string}`;

/** 0 resets the zoom, so the tenth problem starts again at 1, with Shift. */
const digitFor = (index: number): string => `${index < 9 ? '' : 'Shift+'}${(index % 9) + 1}`;

export const commands: Record<CommandId, Command> = {
  ...FIXED,
  ...Object.fromEntries(
    builtInProblems.map(({ name, title }, index) => [
      `experiment:${name}`,
      { label: title, key: digitFor(index) },
    ]),
  ),
};

/** All the keys to press, where `modifier` is what Ctrl is called. */
export function shortcutWith(modifier: string, id: CommandId): string | undefined {
  const key = commands[id]?.key;
  return key && (/^F\d/.test(key) ? key : `${modifier}+${key}`);
}
