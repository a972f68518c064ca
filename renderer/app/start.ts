/** Connects the stores to the host, the system and each other. */
import { strToU8 } from 'fflate';
import { sameJson } from '#common/collections';
import { messageOf } from '#common/errors';
import type { Settings } from '#common/files/settings';
import { chooseTarget } from '#common/planning/availability';
import type { ShellEvent } from '#common/protocol/desktop';
import type { EngineState } from '#common/protocol/lab';
import { readRequest } from '#common/request';
import { pointsOf, requestAt } from '#common/sweep';
import { desktop, lab, stayConnected } from '../bridge';
import { attempt, complain, themeOf, useApp } from '../stores/app';
import {
  changeOptions,
  currentRequest,
  useControls,
  currentJob,
  TYPING_PAUSE_MS,
} from '../stores/controls';
import { changeWorkspace, useResults } from '../stores/results';
import { onKeyDown, perform } from './commands';
import { openBytes, openFiles } from './opening';
import { runIfCheap } from './running';

const SAVE_AFTER_MS = 300;

function restore({ experiment, requests = [], drafts = {}, options, theme }: Settings): void {
  const initial = useControls.getState();
  const remembered = requests.flatMap((request) => {
    try {
      return [[request.experiment, readRequest(request)] as const];
    } catch {
      return [];
    }
  });
  useControls.setState({
    requests: { ...initial.requests, ...Object.fromEntries(remembered) },
    experiment:
      experiment && Object.hasOwn(initial.requests, experiment) ? experiment : initial.experiment,
    options: options ?? initial.options,
    drafts,
  });
  useApp.setState({ themeChoice: theme ?? 'system' });
}

let unsaved: number | undefined;

function save(): void {
  if (unsaved === undefined) return;
  clearTimeout(unsaved);
  unsaved = undefined;
  const { experiment, requests, drafts, options } = useControls.getState();
  // If the library cannot be written, the first run that is not kept says so.
  lab
    .saveSettings({ experiment, requests: Object.values(requests), drafts, options })
    .catch(() => undefined);
}

async function preview(): Promise<void> {
  const [{ request, options }, chosen] = [currentJob(), useControls.getState().options];
  const isCurrent = () => currentRequest() === request && useControls.getState().options === chosen;
  try {
    // Of a sweep, the point in the middle is the most typical.
    const points = pointsOf(request);
    const middle = points[Math.floor(points.length / 2)]?.params ?? request.params;
    const planned = await lab.plan({ request: requestAt(request, middle), options });
    if (isCurrent()) useControls.setState({ preview: planned });
  } catch (error) {
    if (isCurrent()) changeWorkspace({ problem: messageOf(error) });
  }
}

let previewing: number | undefined;

function follow(): void {
  if (!useApp.getState().facilities) return;
  clearTimeout(previewing);
  if (currentRequest().kernel)
    previewing = window.setTimeout(() => void preview(), TYPING_PAUSE_MS);
  else void preview();
  // Whoever changed the controls may be about to start a run of their own.
  queueMicrotask(runIfCheap);
}

async function onEngine(engine: EngineState): Promise<void> {
  useApp.setState({ engine });
  if (engine.phase !== 'ready') return;
  const facilities = await lab.describe();
  if (sameJson(facilities, useApp.getState().facilities)) return;
  try {
    chooseTarget(facilities, useControls.getState().options.device);
  } catch (error) {
    complain(`${messageOf(error)} The device is now chosen automatically.`);
    changeOptions({ device: 'auto' });
  }
  useApp.setState({ facilities });
  follow();
}

function onShell(event: ShellEvent): void {
  if (event.type === 'command') perform(event.command);
  else if (event.type === 'problem') complain(event.message);
  else attempt(() => openBytes(event.name, strToU8(atob(event.base64), true)));
}

let restored = false;

async function onConnected(): Promise<void> {
  if (!restored) {
    restore(await lab.loadSettings());
    restored = true;
    useControls.subscribe((now, before) => {
      if (now.requests === before.requests && now.options === before.options) return;
      unsaved ??= window.setTimeout(save, SAVE_AFTER_MS);
      follow();
    });
    void desktop?.watchShell(undefined, { emit: onShell });
  }
  // This ends only when the connection does, and the status bar shows that.
  lab
    .watchEngine(undefined, { emit: (engine) => attempt(() => onEngine(engine)) })
    .catch(() => undefined);
}

export function start(): void {
  const darkness = matchMedia('(prefers-color-scheme: dark)');
  darkness.addEventListener('change', () => useApp.setState({ systemIsDark: darkness.matches }));
  useApp.subscribe(
    (state) => (document.documentElement.dataset.theme = themeOf(state).dark ? 'dark' : 'light'),
  );
  useApp.setState({ systemIsDark: darkness.matches });

  addEventListener('keydown', onKeyDown);
  addEventListener('beforeunload', save);
  // A run is when a crash is most likely.
  useResults.subscribe(({ activity }) => activity?.automatic === false && save());
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    const files = Array.from(event.dataTransfer?.files ?? []);
    if (files.length === 0 || event.defaultPrevented) return;
    event.preventDefault();
    openFiles(files);
  });

  stayConnected((connected) => {
    useApp.setState({ connected });
    if (connected) attempt(onConnected);
  });
}
