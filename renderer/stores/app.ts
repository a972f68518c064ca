/** The state of the app as a whole. */
import { create } from 'zustand';
import { DARK, LIGHT, type Theme } from '#common/views/charts/theme';
import { messageOf } from '#common/base/errors';
import type { Settings } from '#common/files/settings/settings';
import type { Facilities } from '#common/model/machine';
import { NO_SERVER, type ServerState } from '#common/model/server';
import type { EngineState } from '#common/protocol/lab';
import type { ProblemKey } from '#common/model/problems/problem-key';

export type Page =
  'course' | 'lesson' | 'lab' | 'program' | 'presets' | 'history' | 'class' | 'verify' | 'device';

export interface Toast {
  id: number;
  message: string;
  /** A problem stays until it is dismissed. */
  problem?: boolean;
  action?: { label: string; act: () => Promise<unknown> };
}

interface AppState {
  page: Page;
  /** The one that the page `lesson` shows, by its `lessonKey`. */
  lesson?: ProblemKey;
  /** It is the first launch, and the user has not done anything yet. */
  isWelcoming?: boolean;
  dialog?: 'export' | 'server' | 'preset' | 'about' | 'manual';
  /** Undefined until the first attempt has succeeded or failed. */
  connected?: boolean;
  /** A server answers, but not to this page's address: it has been started again. */
  refused?: boolean;
  /** Why text that the user typed is not in the library yet. */
  unsavedKernel?: string;
  unsavedNotes?: string;
  engine: EngineState;
  /** The link to a server whose GPU is used. */
  server: ServerState;
  facilities?: Facilities;
  themeChoice: NonNullable<Settings['theme']>;
  systemIsDark: boolean;
  toasts: Toast[];
}

export const useApp = create<AppState>(() => ({
  page: 'lab',
  engine: { phase: 'starting' },
  server: NO_SERVER,
  themeChoice: 'system',
  systemIsDark: false,
  toasts: [],
}));

export const themeOf = ({ themeChoice, systemIsDark }: AppState): Theme =>
  themeChoice === 'dark' || (themeChoice === 'system' && systemIsDark) ? DARK : LIGHT;

export const useTheme = (): Theme => useApp(themeOf);

export const closeDialog = (): void => useApp.setState({ dialog: undefined });

/** Calls `act` whenever the host can be reached again, until the answer is called. */
export const onReconnect = (act: () => void): (() => void) =>
  useApp.subscribe((now, before) => now.connected && !before.connected && act());

const MOST_TOASTS = 4;
let lastToast = 0;

export const dismiss = (id: number): void =>
  useApp.setState(({ toasts }) => ({ toasts: toasts.filter((each) => each.id !== id) }));

export function toast(message: string, more: Pick<Toast, 'problem' | 'action'> = {}): void {
  const id = ++lastToast;
  useApp.setState(({ toasts }) => ({
    toasts: [
      ...toasts.filter((each) => each.message !== message || each.action),
      { id, message, ...more },
    ].slice(-MOST_TOASTS),
  }));
  if (!more.problem) setTimeout(() => dismiss(id), more.action ? 15_000 : 4000);
}

export const complain = (error: unknown): void => toast(messageOf(error), { problem: true });

/** Starts something that nobody waits for, and shows its failure. */
export function attempt(work: () => unknown): void {
  (async () => await work())().catch(complain);
}
