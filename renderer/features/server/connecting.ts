/** A connection goes on being made after its dialog is closed, since Slurm's queue may take an hour. */
import { create } from 'zustand';
import { messageOf } from '#common/base/errors';
import type { Server } from '#common/model/server';
import { interruptRun } from '../../app/running/interrupting';
import { cancel } from '../../app/running/running';
import { desktop } from '../../bridge';
import { attempt, closeDialog, complain, toast, useApp } from '../../stores/app';

/** `asked` is what was last tried, and `problem` why that failed. */
export const useConnecting = create<{ asked?: Server; problem?: string; stop?: AbortController }>(
  () => ({}),
);

const isDialogOpen = (): boolean => useApp.getState().dialog === 'server';

export async function connectTo(server: Server): Promise<void> {
  const stop = new AbortController();
  useConnecting.setState({ asked: server, problem: undefined, stop });
  try {
    await desktop?.connectServer(server, { signal: stop.signal });
    if (!isDialogOpen()) toast('The server is ready, and runs now go there.');
    else if (!useApp.getState().server.advice) closeDialog();
  } catch (error) {
    if (stop.signal.aborted) return;
    useConnecting.setState({ problem: messageOf(error) });
    if (!isDialogOpen()) complain(error);
  } finally {
    if (useConnecting.getState().stop === stop) useConnecting.setState({ stop: undefined });
  }
}

export const stopConnecting = (): void => useConnecting.getState().stop?.abort();

export const disconnect = (): void =>
  interruptRun('to leave the server', () => {
    cancel();
    attempt(() => desktop?.disconnectServer());
  });
