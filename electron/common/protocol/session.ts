/** A request while it runs. The host and the window both follow it by folding the same events. */
import { version } from '../../../package.json';
import type { Snapshot } from '../files/snapshot';
import type { RunEvent } from './engine';
import type { Request } from '../model/request-schema';
import { cutShort, type Finding } from '../model/run';

export const APP = { name: 'Warpscope', version };

export interface Session {
  snapshot: Snapshot;
  /** The runs that are not final yet. */
  pending: number[];
  provisional?: boolean;
}

/** How each snapshot starts. */
export const snapshotHeader = () =>
  ({
    format: 'warpscope-snapshot',
    version: 1,
    createdAt: new Date().toISOString(),
    randomId: Math.random().toString(36).slice(2),
    app: APP,
  }) as const;

export function advance(
  session: Session | undefined,
  event: RunEvent,
  request: Request,
): Session | undefined {
  if (event.type === 'planned') {
    const { machine, runs, provisional } = event;
    // An engine that restarts plans again, and what was done before still stands.
    return (
      (session?.provisional ? undefined : session) ?? {
        provisional,
        snapshot: {
          ...snapshotHeader(),
          machine,
          request,
          runs,
        },
        pending: runs.flatMap(({ status }, index) => (status === 'pending' ? [index] : [])),
      }
    );
  }
  if (!session || event.type !== 'run') return session;
  const { snapshot, pending } = session;
  return {
    snapshot: {
      ...snapshot,
      runs: snapshot.runs.map((run, index) => (index === event.index ? event.run : run)),
    },
    pending: event.final ? pending.filter((index) => index !== event.index) : pending,
  };
}

/** `why` is added to each run that was not finished. */
export const settle = ({ snapshot, pending }: Session, ...why: Finding[]): Snapshot => ({
  ...snapshot,
  runs: snapshot.runs.map((run, index) =>
    pending.includes(index) ? cutShort(run, 'cancelled', ...why) : run,
  ),
});
