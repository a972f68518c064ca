import type { Snapshot } from '#common/files/snapshot';
import { isFaulty } from '#common/run';

export const BAD_INPUT = 2;

/** A sweep is expected to stray into launches that are refused. */
export function exitStatusOf({ runs, request }: Pick<Snapshot, 'runs' | 'request'>): number {
  if (runs.some(isFaulty)) return 1;
  const refused = !request.sweep && runs.some(({ status }) => status === 'refused');
  return refused || !runs.some(({ status }) => status === 'ok') ? BAD_INPUT : 0;
}
