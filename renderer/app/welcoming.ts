/** The welcome of the first launch, which lasts until the user does anything. */
import type { Settings } from '#common/files/settings/settings';
import { lab } from '../bridge';
import { useApp } from '../stores/app';
import { useControls } from '../stores/controls';
import { useResults, workspaceOf } from '../stores/results';

export function endWelcome(): void {
  if (!useApp.getState().isWelcoming) return;
  useApp.setState({ isWelcoming: false });
  // At worst the welcome comes once more, which is no cause for an alarm.
  lab.saveSettings({ wasWelcomed: true }).catch(() => undefined);
}

/** Whoever has stored controls has been here before, perhaps with a version that had no welcome. */
export function welcomeIfNew({ wasWelcomed, experiment, requests, programs }: Settings): void {
  if (wasWelcomed ?? experiment ?? requests ?? programs) return;
  useApp.setState({ isWelcoming: true });
  useControls.subscribe((now, before) => {
    const parts = ['experiment', 'requests', 'programs', 'drafts'] as const;
    if (parts.some((part) => now[part] !== before[part])) endWelcome();
  });
  useResults.subscribe(({ activity }) => {
    if (activity?.automatic === false || workspaceOf().tab) endWelcome();
  });
}
