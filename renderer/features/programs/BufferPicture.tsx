import { Grid3x3 } from 'lucide-react';
import { useMemo } from 'react';
import { sameJson } from '#common/base/collections';
import type { CheckJob } from '#common/model/program';
import { rowsOf, type BufferLayout, type ProgramBuffer } from '#common/model/program-run';
import { overviewOf, unpackTile } from '#common/model/tile';
import { storyOf } from '#common/views/pictures/cell-story';
import { scaleOf } from '#common/views/pictures/layers';
import { lab } from '../../bridge';
import { useResults } from '../../stores/results';
import { Empty, Waiting } from '../../ui/Empty';
import { HeatmapCanvas } from '../heatmap/HeatmapCanvas';
import { Legend } from '../heatmap/Legend';
import { useTile, type TileSource } from '../heatmap/tiles';
import { endingWith } from '#common/views/programs/moments';

interface Props {
  /** Absent in a check that was opened, of which only the saved overview can be shown. */
  job?: CheckJob;
  buffer: ProgramBuffer;
  launch: number;
  layout: BufferLayout;
}

export function BufferPicture({ job, buffer, launch, layout }: Props) {
  const busy = useResults(({ activity }) => activity !== undefined);
  const tiles = useMemo(
    (): TileSource | undefined =>
      job && !busy
        ? async (window, signal) =>
            endingWith(
              buffer,
              layout,
              unpackTile(
                await lab.bufferTile(
                  { ...job, buffer: buffer.number, launch, layout, window },
                  { signal },
                ),
              ),
            )
        : undefined,
    [job, busy, buffer, launch, layout],
  );
  const region = useMemo(
    () => ({ row: 0, col: 0, rows: rowsOf(buffer.bytes, layout), cols: layout.cols }),
    [buffer, layout],
  );
  const { picture } = buffer;
  const saved =
    picture?.afterLaunch === launch && sameJson(layout, buffer.layout) ? picture.tile : undefined;
  const fetched = useTile(tiles, saved ? undefined : overviewOf(region.rows, region.cols));
  const overview = useMemo(
    () => (saved ? endingWith(buffer, layout, unpackTile(saved)) : fetched.tile),
    [saved, buffer, layout, fetched.tile],
  );
  const scale = useMemo(() => overview && scaleOf(overview, 'value', {}), [overview]);
  if (!overview || !scale)
    return job && !fetched.problem ? (
      <Waiting>Fetching {buffer.name}…</Waiting>
    ) : (
      <Empty icon={Grid3x3} title="There is no such picture">
        {fetched.problem ??
          'A saved run has one picture of each buffer at most. Run it here to see any other.'}
      </Empty>
    );
  return (
    <>
      <div className="heatmap-body" data-cells={`${region.rows}x${region.cols}`}>
        <HeatmapCanvas
          region={region}
          overview={overview}
          scale={scale}
          tiles={tiles}
          storyOf={(tile, row, col) => storyOf({}, tile, region.cols, row, col)}
        />
      </div>
      <Legend scale={scale} tile={overview} />
    </>
  );
}
