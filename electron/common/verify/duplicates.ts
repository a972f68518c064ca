/** Finds the snapshots that hold the same runs. */
import { unique } from '../base/collections';
import type { Snapshot } from '../files/snapshot';
import { isOfProgram, type AnySnapshot } from '../files/program-snapshot';

/** Fewer samples than this could agree by chance. */
const TELLING_SAMPLES = 3;

/** No two real runs share these: a moment, an id, a series of raw samples, or all their times. */
function fingerprints(snapshot: AnySnapshot): string[] {
  const { createdAt, randomId, machine, request } = snapshot;
  const experiment = isOfProgram(snapshot) ? undefined : snapshot;
  const series = (experiment?.runs ?? []).flatMap(({ timing }) =>
    timing ? [timing.endToEndMs.samples] : [],
  );
  return [
    [createdAt, machine, request],
    ...(randomId === undefined ? [] : [randomId]),
    ...series.filter(({ length }) => length >= TELLING_SAMPLES),
    ...(series.length > 0
      ? [[experiment?.request.experiment, experiment?.request.params, series]]
      : []),
  ].map((print) => JSON.stringify(print));
}

/** Replays have no times, so two honest ones differ only in their dates and ids. */
function likeness({ machine, request, runs }: AnySnapshot): string | undefined {
  if (runs.some((run) => 'timing' in run && run.timing)) return undefined;
  return JSON.stringify([machine, request, runs.map(({ status }) => status)]);
}

export interface Twin<Owner> {
  owner: Owner;
  /** False where a second run on an identical machine would look the same. */
  certain: boolean;
}

/** Remembers each snapshot that it is shown, and answers with the earlier ones that it repeats. */
export function twinFinder<Owner>(): (snapshot: AnySnapshot, owner: Owner) => Twin<Owner>[] {
  const owners = new Map<string, Owner>();
  const lookalikes = { any: new Map<string, Owner>(), withoutId: new Map<string, Owner>() };
  const remember = (map: Map<string, Owner>, key: string, owner: Owner) =>
    map.has(key) || map.set(key, owner);

  return (snapshot, owner) => {
    const prints = fingerprints(snapshot);
    const twins = unique(prints.flatMap((print) => owners.get(print) ?? [])).map((earlier) => ({
      owner: earlier,
      certain: true,
    }));
    for (const print of prints) remember(owners, print, owner);

    const key = likeness(snapshot);
    if (key === undefined) return twins;
    const hasId = snapshot.randomId !== undefined;
    const lookalike = (hasId ? lookalikes.withoutId : lookalikes.any).get(key);
    remember(lookalikes.any, key, owner);
    if (!hasId) remember(lookalikes.withoutId, key, owner);
    return twins.length > 0 || lookalike === undefined
      ? twins
      : [{ owner: lookalike, certain: false }];
  };
}

/** Whether it has runs of one of these recordings, whatever it calls itself. */
export function isAmong(snapshot: Snapshot, recordings: Snapshot[]): boolean {
  const prints = new Set(fingerprints(snapshot));
  return recordings.some((recording) => fingerprints(recording).some((print) => prints.has(print)));
}
