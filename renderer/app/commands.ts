import { commands, type CommandId } from '#common/commands';
import { fileName, nameOf } from '#common/exports/file-name';
import { writeJson } from '#common/files/json';
import { SNAPSHOT_EXTENSION } from '#common/files/snapshot';
import { settle } from '#common/session';
import { lab, saveFile } from '../bridge';
import { attempt, toast, useApp, type Page } from '../stores/app';
import { workspaceOf, type Result } from '../stores/results';
import { chooseAndOpen, showExperiment } from './opening';
import { cancel, run } from './running';
import { sweepSizes } from './sweeping';

export async function saveAs(name: string, contents: string | Blob): Promise<void> {
  if (await saveFile(name, contents)) toast('Saved.');
}

function withResult(act: (result: Result) => unknown): unknown {
  const { result } = workspaceOf();
  return result ? act(result) : toast('There is no result yet. Run something first.');
}

const turnTo = (page: Page) => () => useApp.setState({ page });

const ACTIONS: Record<Exclude<CommandId, `experiment:${string}`>, () => unknown> = {
  open: chooseAndOpen,
  savePreset: () => useApp.setState({ dialog: 'preset' }),
  saveSnapshot: () =>
    withResult((result) =>
      saveAs(fileName(nameOf(result.snapshot), SNAPSHOT_EXTENSION), writeJson(settle(result))),
    ),
  export: () => withResult(() => useApp.setState({ dialog: 'export' })),
  run: () => run(),
  cancel,
  sweepSizes,
  async reset() {
    cancel();
    await lab.resetEngine();
    toast('The engine has been restarted, which freed all that it held.');
  },
  presets: turnTo('presets'),
  history: turnTo('history'),
  verify: turnTo('verify'),
  device: turnTo('device'),
  about: () => useApp.setState({ dialog: 'about' }),
};

export function perform(command: CommandId): void {
  const [, experiment] = command.split(':');
  attempt(() =>
    experiment ? showExperiment(experiment) : ACTIONS[command as keyof typeof ACTIONS](),
  );
}

const isMac = navigator.userAgent.includes('Mac');

export const shortcutOf = (command: CommandId): string =>
  `${isMac ? '⌘' : 'Ctrl'}+${commands[command]?.key}`;

/** The page takes its shortcuts first, so that they work in a browser, and a menu never repeats one. */
export function onKeyDown(event: KeyboardEvent): void {
  if (event.defaultPrevented || document.querySelector('dialog[open]')) return;
  if (event.key === 'Escape') return cancel();
  if (!(isMac ? event.metaKey : event.ctrlKey) || event.altKey) return;
  const pressed = `${event.shiftKey ? 'Shift+' : ''}${event.key}`.toLowerCase();
  const [command] =
    Object.entries(commands).find(([, { key }]) => key?.toLowerCase() === pressed) ?? [];
  if (!command) return;
  event.preventDefault();
  perform(command as CommandId);
}
