/** Why a chart of times lacks some runs. */
import { groupBy, unique } from '../../base/collections';
import type { Snapshot } from '../../files/snapshot';
import { list, plural } from '../../base/format';
import type { Run, Status } from '../../model/run';

const REASONS: Partial<Record<Status, string>> = {
  wrong: 'the result is wrong',
  failed: 'the run failed',
  refused: 'the run was refused',
  skipped: 'the run was skipped',
};

function reasonOf({ status, ranOn, findings }: Run): string | undefined {
  if (findings.some(({ code }) => code === 'over-budget'))
    return 'one pass would outlast the Budget';
  if (status === 'ok' && ranOn === 'replay') return 'a replay is never timed';
  return REASONS[status];
}

/** A sentence for each cause, to end a caption with. Empty if nothing is missing. */
export function describeGaps({ runs }: Snapshot): string {
  const missing = runs.filter((run) => !run.timing && reasonOf(run));
  return [...groupBy(missing, (run) => reasonOf(run) ?? '')]
    .map(([reason, group]) => {
      const variants = list(unique(group.map(({ variant }) => variant)));
      const points = unique(group.map(({ at }) => String(at))).length;
      return ` No time for ${variants}${group[0]?.at ? ` at ${plural(points, 'point')}` : ''}: ${reason}.`;
    })
    .join('');
}
