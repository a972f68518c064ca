/** Which buffer is pictured, after which launch, and how its bytes are read. */
import {
  CELL_BYTES,
  rowBytesOf,
  type BufferCellType,
  type BufferLayout,
  type ProgramBuffer,
  type ProgramLaunch,
  type ProgramStory,
} from '../../model/program-run';
import { launchesDuring } from './timeline';
import { leastBy } from '../../base/collections';
import { CellState, type Tile } from '../../model/tile';

/** Whatever is not asked for is chosen to show a result: what the last launch wrote. */
export function chooseMoment(
  story: ProgramStory,
  wantedBuffer?: number,
  wantedLaunch?: number,
): { buffer?: ProgramBuffer; launch?: number; launches: ProgramLaunch[] } {
  const numbered = (wanted?: number) => story.buffers.find(({ number }) => number === wanted);
  const used = (story.launches[(wantedLaunch ?? 0) - 1] ?? story.launches.at(-1))?.buffers ?? [];
  const written = used.flatMap(({ buffer, writes }) => (writes && numbered(buffer)) || []);
  const buffer =
    numbered(wantedBuffer) ?? leastBy(written, ({ bytes }) => -bytes) ?? story.buffers[0];
  const during = buffer ? launchesDuring(story, buffer) : [];
  const launch = [wantedLaunch, buffer?.picture?.afterLaunch].find(
    (each) => each && during.includes(each),
  );
  return {
    buffer,
    launch: launch ?? during.at(-1),
    launches: story.launches.filter(({ number }) => during.includes(number)),
  };
}

/** A row keeps its bytes, as nearly as it can, so that the picture keeps its shape. */
export const withType = (layout: BufferLayout, type: BufferCellType): BufferLayout => ({
  ...layout,
  type,
  cols: Math.max(1, Math.floor((layout.cols * CELL_BYTES[layout.type]) / CELL_BYTES[type])),
});

/** The engine calls what lies beyond a buffer's end unwritten, which would look like a mistake. */
export function endingWith({ bytes }: ProgramBuffer, layout: BufferLayout, tile: Tile): Tile {
  const { row, col, rowStep, colStep, width } = tile.window;
  const endOf = (point: number) =>
    (row + Math.floor(point / width) * rowStep) * rowBytesOf(layout) +
    (col + (point % width) * colStep + 1) * CELL_BYTES[layout.type];
  return {
    ...tile,
    state: tile.state.map((state, point) => (endOf(point) > bytes ? CellState.absent : state)),
  };
}
