/** Heatmaps of a program's buffers: overviews for its snapshot, and copies to zoom into. */
import {
  CELL_BYTES,
  MOST_BUFFERS,
  MOST_LAUNCHES,
  rowBytesOf,
  rowsOf,
  type BufferCellType,
  type BufferLayout,
  type ProgramBuffer,
  type ProgramLaunch,
} from '#common/model/program-run';
import { overviewOf, packTile, type Tile, type Window } from '#common/model/tile';
import {
  isAllocated,
  isHostVisible,
  nameOf,
  type Buffer,
  type Buffers,
} from '#common/programs/buffers';
import { layoutOf, tileOfCells, typeByLook } from '#common/programs/layout';
import type { Cells, Lattice, ProgramAddon } from './program-addon';

const MOST_OVERVIEWS = 12;
const CELLS_TO_LOOK_AT = 256;

/** A buffer after a launch, both by their numbers. */
export interface Moment {
  buffer: number;
  launch: number;
}

function latticeOf(
  layout: BufferLayout,
  { row, col, rowStep, colStep, height, width }: Window,
): Lattice {
  const [rowBytes, cellBytes] = [rowBytesOf(layout), CELL_BYTES[layout.type]];
  return {
    offset: row * rowBytes + col * cellBytes,
    rowBytes: rowStep * rowBytes,
    colBytes: colStep * cellBytes,
    height,
    width,
    cellBytes,
  };
}

export class BufferPictures {
  private readonly overviews = new Map<
    Buffer,
    { afterLaunch: number; version: number; layout: BufferLayout; window: Window; cells: Cells }
  >();
  /** For each buffer, its copy after each launch. One that has not changed keeps its copy. */
  private readonly copies = new Map<number, Map<number, number>>();
  private readonly lastCopies = new Map<Buffer, { version: number; copy: number }>();

  /** `spareBytes` is the bytes that copies may take. With `only`, nothing else is kept, whatever its size. */
  constructor(
    private readonly addon: ProgramAddon,
    private spareBytes: number,
    private readonly only?: Moment,
  ) {}

  /** The compiler's own variables, such as strings, are left out. */
  shows(buffer: Buffer): boolean {
    return (
      buffer.number <= MOST_BUFFERS &&
      (isAllocated(buffer) || !/^_\$_|^__(?:const|func|PRETTY)|\$/.test(nameOf(buffer)))
    );
  }

  /** Answers whether anything more is wanted of the program. */
  async afterLaunch(
    { number, buffers: used }: ProgramLaunch,
    { all, live }: Buffers,
  ): Promise<boolean> {
    if (this.only) {
      const wanted = all[this.only.buffer - 1];
      if (number === this.only.launch && wanted && live.has(wanted))
        await this.keep(wanted, number);
      return number < this.only.launch;
    }
    if (number > MOST_LAUNCHES) return true;
    for (const { buffer } of used) await this.takeOverview(all[buffer - 1] as Buffer, number);
    for (const buffer of live) if (this.shows(buffer)) await this.keep(buffer, number);
    return true;
  }

  describe({ all }: Buffers): ProgramBuffer[] {
    return all
      .filter((buffer) => this.shows(buffer))
      .map((buffer) => {
        const { number, kind, bytes, place } = buffer;
        const overview = this.overviews.get(buffer);
        const layout = overview?.layout ?? layoutOf(buffer, buffer.layout.type ?? 'float32');
        const picture = overview && {
          afterLaunch: overview.afterLaunch,
          tile: packTile(
            tileOfCells(
              overview.window,
              layout.type,
              overview.cells.bytes,
              overview.cells.isUnwritten,
            ),
          ),
        };
        return {
          number,
          name: nameOf(buffer),
          kind,
          bytes,
          ...place,
          layout,
          ...(picture && { picture }),
        };
      });
  }

  /** Undefined if that moment was not kept. */
  async tile(
    { buffer, launch }: Moment,
    layout: BufferLayout,
    window: Window,
  ): Promise<Tile | undefined> {
    const copy = this.copies.get(buffer)?.get(launch);
    if (copy === undefined) return undefined;
    const { bytes, isUnwritten } = await this.addon.sampleKept(copy, latticeOf(layout, window));
    return tileOfCells(window, layout.type, bytes, isUnwritten);
  }

  private async keep(buffer: Buffer, launch: number): Promise<void> {
    let last = this.lastCopies.get(buffer);
    if (last?.version !== buffer.version || isHostVisible(buffer)) {
      if (!this.only && buffer.bytes > this.spareBytes) return;
      this.spareBytes -= buffer.bytes;
      last = { version: buffer.version, copy: await this.addon.keepBuffer(buffer.address) };
      this.lastCopies.set(buffer, last);
    }
    this.copies.set(
      buffer.number,
      (this.copies.get(buffer.number) ?? new Map<number, number>()).set(launch, last.copy),
    );
  }

  private async takeOverview(buffer: Buffer, afterLaunch: number): Promise<void> {
    const known = this.overviews.get(buffer);
    if (known?.version === buffer.version && !isHostVisible(buffer))
      return void (known.afterLaunch = afterLaunch);
    if (!known && this.overviews.size >= MOST_OVERVIEWS) return;
    const layout = layoutOf(buffer, await this.typeOf(buffer));
    const window = overviewOf(rowsOf(buffer.bytes, layout), layout.cols);
    const cells = await this.addon.sampleBuffer(buffer.address, latticeOf(layout, window));
    this.overviews.set(buffer, { afterLaunch, version: buffer.version, layout, window, cells });
  }

  private async typeOf({
    address,
    bytes,
    layout: { type, cellBytes = 4 },
  }: Buffer): Promise<BufferCellType> {
    if (type) return type;
    const colBytes = cellBytes * Math.max(1, Math.floor(bytes / cellBytes / CELLS_TO_LOOK_AT));
    const lattice = {
      offset: 0,
      rowBytes: 0,
      colBytes,
      height: 1,
      width: CELLS_TO_LOOK_AT,
      cellBytes,
    };
    return typeByLook((await this.addon.sampleBuffer(address, lattice)).bytes, cellBytes);
  }
}
