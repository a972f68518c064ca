import { useState } from 'react';
import type { Subject } from '#common/views/charts/figure';
import { problemOf } from '#common/model/problems/catalogue';
import { cellsCsv, readRegion } from '#common/views/exports/csv';
import { nameOf } from '#common/views/exports/file-name';
import { picturedRun, wholeMatrix } from '#common/views/pictures/run-to-show';
import { isExact, LONGEST_TILE_SIDE, unpackTile, windowOver } from '#common/model/tile';
import { DEFAULT_OPTIONS } from '#common/model/request-schema';
import { useWorkspace } from '../../stores/results';
import { useHeatmapOnShow } from '../heatmap/on-show';
import { fetchTile } from '../heatmap/tiles';
import { Line } from './Line';
import { Save } from './Save';

const USUAL_SIDE = 256;

export function CellsLine({ subject: { snapshot, focus } }: { subject: Subject }) {
  const options = useWorkspace().result?.options;
  const onShow = useHeatmapOnShow((state) => state.heatmap);
  const [typed, setTyped] = useState<string>();
  // A large sweep keeps no pictures, but the engine can make the cells of a run from here again.
  const { views } = problemOf(snapshot.request);
  const remakeable = options && focus?.result && views.includes('heatmap');
  const run = remakeable ? focus : picturedRun(snapshot, focus);
  const whole = run && wholeMatrix(run);
  if (!run || !whole) return null;

  const { row, col, rows, cols } = onShow?.run === run ? onShow.visible : whole;
  const text =
    typed ?? [row, col, Math.min(rows, USUAL_SIDE), Math.min(cols, USUAL_SIDE)].join(', ');
  const make = async (): Promise<string> => {
    const region = readRegion(text, whole);
    const { picture } = run;
    if (picture && (!options || isExact(picture.window)))
      return cellsCsv(unpackTile(picture), region);
    const window = windowOver(region, LONGEST_TILE_SIDE);
    return cellsCsv(await fetchTile(run, options ?? DEFAULT_OPTIONS, window), region);
  };
  return (
    <Line label="Cells">
      <input
        aria-label="Region: row, column, rows, columns"
        value={text}
        onChange={(event) => setTyped(event.target.value)}
      />
      <span className="muted">row, column, rows, columns</span>
      <Save name={`${nameOf(snapshot)} cells`} extension="csv" make={make}>
        CSV of {run.variant}
      </Save>
    </Line>
  );
}
