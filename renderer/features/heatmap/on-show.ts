/** The heatmap as the user has it now, for exporting. It changes at every step of a drag. */
import { useEffect } from 'react';
import { create } from 'zustand';
import type { Scale } from '#common/views/pictures/layers';
import type { Region, Tile } from '#common/model/tile';
import type { Run } from '#common/model/run';

export interface HeatmapOnShow {
  run: Run;
  /** The finest that covers all that is visible. */
  tile: Tile;
  scale: Scale;
  whole: Region;
  visible: Region;
}

export const useHeatmapOnShow = create<{ heatmap?: HeatmapOnShow }>(() => ({}));

export function useShowing({
  run,
  tile,
  scale,
  whole,
  visible,
}: Omit<HeatmapOnShow, 'run'> & { run?: Run }): void {
  useEffect(() => {
    if (!run) return;
    useHeatmapOnShow.setState({ heatmap: { run, tile, scale, whole, visible } });
    return () => useHeatmapOnShow.setState({ heatmap: undefined });
  }, [run, tile, scale, whole, visible]);
}
