import { useMemo } from 'react';
import type { Subject } from '#common/charts/figure';
import { sameJson } from '#common/collections';
import type { Snapshot } from '#common/files/snapshot';
import { chooseBaseline } from '#common/measuring/speedup';
import type { Run } from '#common/run';
import { defaultBaseline } from '#common/table';
import { changeWorkspace, useWorkspace } from '../../stores/results';

export const focusOn = ({ variant, at }: Run): void => changeWorkspace({ focus: { variant, at } });

/** A snapshot, with the user's choice of run and baseline as far as they apply to it. */
export function useSubject(snapshot: Snapshot | undefined, usual?: Run): Subject | undefined {
  const { focus: chosen, baseline } = useWorkspace();
  const focus = chosen ?? usual;
  return useMemo(() => {
    if (!snapshot) return undefined;
    const ofVariant = snapshot.runs.filter(({ variant }) => variant === focus?.variant);
    return {
      snapshot,
      baseline: baseline ? chooseBaseline(snapshot.runs, baseline) : defaultBaseline(snapshot),
      focus: ofVariant.find(({ at }) => sameJson(at, focus?.at)) ?? ofVariant[0],
    };
  }, [snapshot, focus, baseline]);
}
