import type { Snapshot } from '#common/files/snapshot';
import { isFaulty, ownIfAny } from '#common/model/run';
import { SERVER_LOST } from '#common/model/server';

export const BAD_INPUT = 2;

/**
 * A sweep is expected to stray into launches that are refused. With a kernel of the user's own,
 * other variants that are right say nothing of it.
 */
export function exitStatusOf({ runs, request }: Pick<Snapshot, 'runs' | 'request'>): number {
  if (runs.some(isFaulty)) return 1;
  if (runs.some(({ findings }) => findings.some(({ code }) => code === SERVER_LOST))) return 1;
  const refused = !request.sweep && runs.some(({ status }) => status === 'refused');
  return refused || !ownIfAny(runs).some(({ status }) => status === 'ok') ? BAD_INPUT : 0;
}
