import { commands, shortcutWith, type CommandId } from '#common/protocol/commands';
import { fileName, nameOf } from '#common/views/exports/file-name';
import { writeJson } from '#common/files/json';
import { SNAPSHOT_EXTENSION } from '#common/files/snapshot';
import { problemKey } from '#common/model/problems/problem-key';
import { settle } from '#common/protocol/session';
import { withByteOrderMark } from '#common/base/text';
import { lab, saveFile } from '../bridge';
import { attempt, toast, useApp, type Page } from '../stores/app';
import { currentKey, requireReadable } from '../stores/controls';
import { workspaceOf } from '../stores/results';
import { interruptRun } from './running/interrupting';
import { showExperiment } from './opening/presets-and-snapshots';
import { chooseAndOpen, reload } from './opening/receiving';
import { cancel, run } from './running/running';
import { sweepSizes } from './running/sweeping';
import type { AnySnapshot } from '#common/files/program-snapshot';
import { programWorkspaceOf } from '../stores/programs';
import { runProgram } from './programs/checking';
import { FIRST_PROGRAM } from './programs/first-program';
import { openText } from './programs/listing';
import { openManual } from '../stores/manual';

export async function saveAs(name: string, contents: string | Blob): Promise<void> {
  // Without the mark, Excel takes a CSV for the system's own encoding.
  const isCsv = typeof contents === 'string' && name.endsWith('.csv');
  if (await saveFile(name, isCsv ? withByteOrderMark(contents) : contents)) toast('Saved.');
}

function withSnapshot(act: (snapshot: AnySnapshot) => unknown): unknown {
  const { result } = workspaceOf();
  const snapshot =
    useApp.getState().page === 'program'
      ? programWorkspaceOf().check?.snapshot
      : result && settle(result);
  return snapshot ? act(snapshot) : toast('There is no result yet. Run something first.');
}

async function reset(): Promise<void> {
  cancel();
  await lab.resetEngine();
  toast('The engine has been restarted, which freed all that it held.');
}

const turnTo = (page: Page) => () => useApp.setState({ page });

type Actions = Record<Exclude<CommandId, `experiment:${string}`>, () => unknown>;

const ACTIONS: Actions = {
  newProgram: () => openText('program.cu', FIRST_PROGRAM),
  open: () => chooseAndOpen('files'),
  openFolder: () => chooseAndOpen('folder'),
  reload: () => reload(currentKey()),
  savePreset() {
    requireReadable();
    useApp.setState({ dialog: 'preset' });
  },
  saveSnapshot: () =>
    withSnapshot((snapshot) =>
      saveAs(fileName(nameOf(snapshot), SNAPSHOT_EXTENSION), writeJson(snapshot)),
    ),
  export: () => withSnapshot(() => useApp.setState({ dialog: 'export' })),
  run: () => run(),
  testCases: async () => (await import('./running/testing-cases')).testAllCases(),
  cancel,
  sweepSizes() {
    requireReadable();
    sweepSizes();
  },
  reset: () => interruptRun('to reset the GPU', () => attempt(reset)),
  server: () => useApp.setState({ dialog: 'server' }),
  course: turnTo('course'),
  presets: turnTo('presets'),
  history: turnTo('history'),
  class: turnTo('class'),
  verify: turnTo('verify'),
  device: turnTo('device'),
  manual: () => openManual(),
  glossary: () => openManual('glossary.md'),
  about: () => useApp.setState({ dialog: 'about' }),
};

const inLesson = () => import('./lessons/checking');
const checkLesson = async () => (await inLesson()).checkShownLesson();

async function reloadLesson(): Promise<void> {
  const entry = await (await inLesson()).shownLesson();
  if (entry) await reload(problemKey(entry.on));
}

const needsTheLab = () => toast('Press "Open in the lab" first, and run it there.');

/** Where the lab is out of sight, a command is about what is shown. */
const ACTIONS_ON: Partial<Record<Page, Partial<Actions>>> = {
  program: {
    run: () => runProgram(),
    reload: () => toast('A program from the disk is read again whenever it is saved.'),
  },
  lesson: {
    run: checkLesson,
    testCases: checkLesson,
    cancel: async () => (await inLesson()).stopChecking(useApp.getState().lesson ?? ''),
    reload: reloadLesson,
    savePreset: needsTheLab,
    saveSnapshot: needsTheLab,
    export: needsTheLab,
    sweepSizes: needsTheLab,
  },
};

export function perform(command: CommandId): void {
  const [, experiment] = command.split(':');
  const actions = { ...ACTIONS, ...ACTIONS_ON[useApp.getState().page] };
  attempt(() => (experiment ? showExperiment(experiment) : actions[command as keyof Actions]()));
}

const isMac = navigator.userAgent.includes('Mac');

export const shortcutOf = (command: CommandId): string | undefined =>
  shortcutWith(isMac ? '⌘' : 'Ctrl', command);

/** A dialog may hold text that is not saved yet, so nothing may take the page from under it. */
export const isDialogOpen = (): boolean => document.querySelector('dialog[open]') !== null;

/** Esc is also how one clears a search. */
const takesEscape = (target: EventTarget | null): boolean =>
  target instanceof Element && target.matches('[type=search]');

/** A digit goes by its place on the keyboard, since Shift and the layout change what it types. */
function keysOf({ key, code, shiftKey, ctrlKey, metaKey }: KeyboardEvent): string {
  const name = /^Digit(\d)$/.exec(code)?.[1] ?? key;
  return [(isMac ? metaKey : ctrlKey) && 'Ctrl', shiftKey && 'Shift', name]
    .filter(Boolean)
    .join('+');
}

/** The page takes its shortcuts first, so that they work in a browser, and a menu never repeats one. */
export function onKeyDown(event: KeyboardEvent): void {
  if (event.defaultPrevented || isDialogOpen()) return;
  if (event.key === 'Escape' && !takesEscape(event.target)) {
    // Or the same key would at once dismiss the question that a long run brings up.
    event.preventDefault();
    return interruptRun('', cancel);
  }
  if (event.altKey) return;
  const pressed = keysOf(event).toLowerCase();
  const command = (Object.keys(commands) as CommandId[]).find(
    (id) => shortcutWith('Ctrl', id)?.toLowerCase() === pressed,
  );
  if (!command) return;
  event.preventDefault();
  perform(command);
}
