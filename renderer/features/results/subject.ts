import { useMemo } from 'react';
import type { Subject } from '#common/views/charts/figure';
import type { Snapshot } from '#common/files/snapshot';
import { chooseBaseline } from '#common/measuring/speedup';
import { chosenRun, runToShow } from '#common/views/pictures/run-to-show';
import type { Run } from '#common/model/run';
import { defaultBaseline } from '#common/views/tables/table';
import { changeWorkspace, useWorkspace } from '../../stores/results';

export const focusOn = ({ variant, at }: Run): void => changeWorkspace({ focus: { variant, at } });

/**
 * The result or a recording, with the run and the baseline that are on show. Views and exports all
 * start from this, and so they agree.
 */
export function useSubject(snapshot: Snapshot | undefined): Subject | undefined {
  const { result, focus, focusedIn, baseline } = useWorkspace();
  const pending = snapshot === result?.snapshot ? result?.pending : undefined;
  return useMemo(
    () =>
      snapshot && {
        snapshot,
        baseline: baseline ? chooseBaseline(snapshot.runs, baseline) : defaultBaseline(snapshot),
        focus: runToShow(snapshot, chosenRun(snapshot, focus, focusedIn), Boolean(pending?.length)),
        pending,
      },
    [snapshot, focus, focusedIn, baseline, pending],
  );
}
