import type { Snapshot } from '#common/files/snapshot';
import type { RunEvent, RunOrder } from '#common/protocol/engine';
import { Disconnected, type Context } from '#common/protocol/rpc';
import { advance, settle, type Session } from '#common/protocol/session';
import { cutShort } from '#common/model/run';
import type { Supervisor } from './supervisor';

/** A kernel cannot be interrupted, so an engine that is still busy this long after a cancel is killed. */
const CANCEL_PATIENCE_MS = 3000;

/**
 * Sees a request through, or `only` some of its runs. If the engine dies, the runs it was on fail, and
 * a new one does the rest.
 */
export async function runJob(
  supervisor: Supervisor,
  { only, ...job }: RunOrder,
  { signal, emit }: Context<RunEvent>,
): Promise<Snapshot> {
  let session: Session | undefined;
  let active: number[] = [];
  const follow = (event: RunEvent) => {
    session = advance(session, event, job.request);
    if (event.type === 'progress') active = event.active;
    emit(event);
  };

  const remaining = () => session?.pending.filter((index) => only?.includes(index) ?? true) ?? only;

  function blame({ snapshot }: Session, cause: string): void {
    const pending = remaining() ?? [];
    const suspects = active.filter((index) => pending.includes(index));
    // Failing at least one means that even an engine which always dies cannot keep us here.
    for (const index of suspects.length > 0 ? suspects : pending.slice(0, 1)) {
      const finding = {
        code: 'engine-crashed',
        severity: 'error',
        message: `${cause} It has been restarted.`,
      } as const;
      const run = snapshot.runs[index];
      if (run) follow({ type: 'run', index, run: cutShort(run, 'failed', finding), final: true });
    }
  }

  let patience: NodeJS.Timeout | undefined;
  const startWaiting = () =>
    (patience = setTimeout(
      () => supervisor.restart('The run would not stop.'),
      CANCEL_PATIENCE_MS,
    ));
  signal.addEventListener('abort', startWaiting);
  try {
    for (let again = true; again; again &&= !signal.aborted && remaining()?.length !== 0) {
      try {
        const engine = await supervisor.engine();
        again = (await engine.run({ ...job, only: remaining() }, { signal, emit: follow }))
          .poisoned;
        if (again) supervisor.restart('The old one could no longer use the GPU.');
      } catch (error) {
        if (supervisor.loss) throw supervisor.loss;
        if (!(error instanceof Disconnected) || !session) throw error;
        if (!signal.aborted) blame(session, error.message);
      }
    }
  } finally {
    signal.removeEventListener('abort', startWaiting);
    clearTimeout(patience);
  }
  if (!session) throw new Error('The engine planned nothing.');
  return settle(session);
}
