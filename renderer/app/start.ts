/** Connects the stores to the host, the system and each other. */
import { sameJson } from '#common/base/collections';
import { messageOf } from '#common/base/errors';
import type { ServerState } from '#common/model/server';
import { chooseTarget } from '#common/planning/availability';
import { TAKES_FILES } from '#common/protocol/channel';
import type { ShellEvent } from '#common/protocol/desktop';
import type { EngineState } from '#common/protocol/lab';
import { desktop, lab, stayConnected } from '../bridge';
import { attempt, complain, themeOf, useApp } from '../stores/app';
import { changeOptions, useControls } from '../stores/controls';
import { loadSources } from '../stores/library';
import { useResults } from '../stores/results';
import { refreshAnnotations, saveAnnotations } from './saving/annotations';
import { isDialogOpen, onKeyDown, perform } from './commands';
import { guardLeaving } from './saving/before-closing';
import { shareAddress, watchForAddresses } from './new-address';
import { followControls } from './running/previewing';
import { receive, receiveDrop, receivePaste } from './opening/receiving';
import { restoreControls, saveControls, syncControls } from './saving/controls';
import { welcomeIfNew } from './welcoming';

const CLOSE_THE_DIALOG = 'Close this dialog first.';

async function onEngine(engine: EngineState): Promise<void> {
  useApp.setState({ engine });
  if (engine.phase === 'ready') await learnFacilities();
}

async function onServer(server: ServerState): Promise<void> {
  const before = useApp.getState().server;
  useApp.setState({ server });
  // A new Slurm job may have another GPU.
  const hasNewEngine = server.isInUse && server.phase === 'ready' && before.phase !== 'ready';
  if (server.isInUse !== before.isInUse || hasNewEngine) await learnFacilities();
}

async function learnFacilities(): Promise<void> {
  const facilities = await lab.describe();
  // By the time that a browser wants them, its server may be out of reach.
  if (!desktop) await loadSources();
  if (sameJson(facilities, useApp.getState().facilities)) return;
  try {
    chooseTarget(facilities, useControls.getState().options.device);
  } catch (error) {
    complain(`${messageOf(error)} The device is now chosen automatically.`);
    changeOptions({ device: 'auto' });
  }
  useApp.setState({ facilities });
  followControls();
}

function onShell(event: ShellEvent): void {
  if (event.type === 'failure') complain(event.message);
  else if (event.type !== 'command') attempt(() => receive(event));
  else if (!isDialogOpen() || ['saveSnapshot', 'cancel'].includes(event.command))
    perform(event.command);
  else complain(CLOSE_THE_DIALOG);
}

/** Another tab, or the command line, may have changed the library meanwhile. */
function catchUp(): void {
  syncControls();
  saveAnnotations();
  refreshAnnotations();
}

let restored = false;

async function onConnected(): Promise<void> {
  shareAddress();
  if (restored) {
    catchUp();
    followControls();
  } else {
    welcomeIfNew(await restoreControls());
    restored = true;
    useControls.subscribe((now, before) => {
      const parts = ['requests', 'options', 'problems'] as const;
      if (parts.some((part) => now[part] !== before[part])) followControls();
    });
    addEventListener('focus', catchUp);
    void desktop?.watchShell(undefined, { emit: onShell });
  }
  // This ends only when the connection does, and the status bar shows that.
  lab
    .watchEngine(undefined, { emit: (engine) => attempt(() => onEngine(engine)) })
    .catch(() => undefined);
  lab
    .watchServer(undefined, { emit: (server) => attempt(() => onServer(server)) })
    .catch(() => undefined);
}

function onDrop(event: DragEvent): void {
  const { dataTransfer: dropped, target } = event;
  const isTaken = target instanceof Element && target.closest(TAKES_FILES);
  if (!dropped?.files.length || event.defaultPrevented || isTaken) return;
  event.preventDefault();
  if (isDialogOpen()) complain(CLOSE_THE_DIALOG);
  else void receiveDrop(dropped);
}

export function start(): void {
  const darkness = matchMedia('(prefers-color-scheme: dark)');
  darkness.addEventListener('change', () => useApp.setState({ systemIsDark: darkness.matches }));
  useApp.subscribe(
    (state) => (document.documentElement.dataset.theme = themeOf(state).dark ? 'dark' : 'light'),
  );
  useApp.setState({ systemIsDark: darkness.matches });

  addEventListener('keydown', onKeyDown);
  guardLeaving();
  // A run is when a crash is most likely.
  useResults.subscribe(
    ({ activity }, before) =>
      before.activity?.automatic !== false && activity?.automatic === false && saveControls(),
  );
  addEventListener('dragover', (event) => event.preventDefault());
  // Before an editor sees the files, which would paste their text.
  addEventListener('drop', onDrop, { capture: true });

  addEventListener('paste', (event) => {
    const isTyping = event.target instanceof Element && event.target.matches('input, textarea');
    if (event.defaultPrevented || isTyping || isDialogOpen()) return;
    if (receivePaste(event.clipboardData?.getData('text/plain') ?? '')) event.preventDefault();
  });

  watchForAddresses();
  stayConnected((connection) => {
    useApp.setState({ connected: connection === 'open', refused: connection === 'refused' });
    if (connection === 'open') attempt(onConnected);
  });
}
