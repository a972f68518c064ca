/**
 * A server that starts again has a new token, so that a leaked address is of no further use. The
 * page goes on once the user has given it the new one, here or by opening it in another tab.
 */
import { hasKernelText } from '#common/files/settings/settings-edit';
import { readAddress } from '#common/protocol/address';
import { desktop } from '../bridge';
import { toast, useApp } from '../stores/app';
import { fragmentFor } from './saving/kernel-backup';
import { unsavedEdit } from './saving/controls';

/** It reaches only this browser's tabs on the same host and port. */
const tabs = desktop ? undefined : new BroadcastChannel('address');

export const shareAddress = (): void => tabs?.postMessage(location.origin + location.pathname);

export function moveTo(address: string): void {
  const { origin, path } = readAddress(address);
  // The next attempt to connect takes it from there.
  if (new URL(origin).port === location.port) return history.replaceState(null, '', path);
  const edit = unsavedEdit();
  if (!hasKernelText(edit) && !useApp.getState().unsavedNotes)
    return location.assign(origin + path);
  // This page stays, in case nothing answers at the other.
  open(origin + path + fragmentFor(edit), '_blank', 'noopener');
  toast('The server is on another port, so it has opened in a new tab, with your kernel.', {
    problem: true,
  });
}

export function watchForAddresses(): void {
  tabs?.addEventListener('message', ({ data }: MessageEvent<string>) => {
    if (!useApp.getState().connected) history.replaceState(null, '', readAddress(data).path);
  });
}
