/** Detail from the engine, for runs that were made here. */
import { useEffect, useMemo } from 'react';
import { unpackTile, type Tile, type Window } from '#common/model/tile';
import { serialQueue } from '#common/base/queue';
import type { RunOptions } from '#common/model/request-schema';
import type { Run } from '#common/model/run';
import { requestAt } from '#common/model/sweep';
import { lab } from '../../bridge';
import { workspaceOf } from '../../stores/results';
import { useLoaded } from '../../ui/hooks';

/** No tile is asked for while the user is still moving. */
const SETTLE_MS = 120;

export type TileSource = (window: Window, signal: AbortSignal) => Promise<Tile>;

/** `run` is of the result on show. */
export async function fetchTile(
  { experiment, variant, params }: Run,
  options: RunOptions,
  window: Window,
  signal?: AbortSignal,
): Promise<Tile> {
  const { kernel, problem } = workspaceOf().result?.snapshot.request ?? {};
  const request = requestAt({ experiment, problem, params, variants: [variant], kernel }, params);
  return unpackTile(await lab.tile({ request, options, window }, { signal }));
}

/** Without `options` the run was not made here, and the engine cannot be asked. */
export const useTilesOfRun = (run?: Run, options?: RunOptions): TileSource | undefined =>
  useMemo(
    () => run && options && ((window, signal) => fetchTile(run, options, window, signal)),
    [run, options],
  );

/**
 * The engine may have to make a run's output again for its first tile, and a cancel would throw that
 * work away. So a newer window waits for the one under way, and only `stop` cancels.
 */
function tilesOf(source: TileSource) {
  const [stopping, inTurn] = [new AbortController(), serialQueue()];
  return {
    stop: () => stopping.abort(),
    fetch: (window: Window, outdated: AbortSignal) =>
      inTurn(async () => {
        outdated.throwIfAborted();
        return { source, tile: await source(window, stopping.signal) };
      }),
  };
}

/** The last tile that came from this source, which may be for an earlier window. */
export function useTile(
  source: TileSource | undefined,
  window: Window | undefined,
): { tile?: Tile; loading: boolean; problem?: string } {
  const tiles = useMemo(() => source && tilesOf(source), [source]);
  useEffect(() => tiles?.stop, [tiles]);
  const wanted = window && JSON.stringify(window);
  const load = useMemo(
    () =>
      tiles && wanted
        ? (outdated: AbortSignal) => tiles.fetch(JSON.parse(wanted) as Window, outdated)
        : undefined,
    [tiles, wanted],
  );
  const { value, current, problem } = useLoaded(load, SETTLE_MS);
  return {
    tile: source && value?.source === source ? value.tile : undefined,
    loading: load !== undefined && !current,
    problem: current ? problem : undefined,
  };
}
