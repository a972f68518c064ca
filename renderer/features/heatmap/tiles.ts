/** Detail from the engine, for runs that were made here. */
import { useMemo } from 'react';
import { unpackTile, type Tile, type Window } from '#common/pictures/tile';
import type { RunOptions } from '#common/request';
import type { Run } from '#common/run';
import { requestAt } from '#common/sweep';
import { lab } from '../../bridge';
import { workspaceOf } from '../../stores/results';
import { useLoaded } from '../../ui/hooks';

/** No tile is asked for while the user is still moving. */
const SETTLE_MS = 120;

export async function fetchTile(
  { experiment, variant, params }: Run,
  options: RunOptions,
  window: Window,
  signal?: AbortSignal,
): Promise<Tile> {
  const kernel = workspaceOf(experiment).result?.snapshot.request.kernel;
  const request = requestAt({ experiment, params, variants: [variant], kernel }, params);
  return unpackTile(await lab.tile({ request, options, window }, { signal }));
}

/** The last tile that came for this run, which may be for an earlier window. */
export function useTile(
  run: Run,
  options: RunOptions | undefined,
  window: Window | undefined,
): { tile?: Tile; loading: boolean; problem?: string } {
  const wanted = options && window && JSON.stringify(window);
  const load = useMemo(
    () =>
      options && wanted
        ? async (signal: AbortSignal) => ({
            run,
            tile: await fetchTile(run, options, JSON.parse(wanted) as Window, signal),
          })
        : undefined,
    [run, options, wanted],
  );
  const { value, current, problem } = useLoaded(load, SETTLE_MS);
  return {
    tile: value?.run === run ? value.tile : undefined,
    loading: load !== undefined && !current,
    problem: current ? problem : undefined,
  };
}
