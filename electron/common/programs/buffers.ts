/** Where a program's buffers lie. No address is used twice, so a freed one is always known. */
import type { BufferLayout, Place, ProgramBuffer } from '../model/program-run';
import type { LaunchShape } from './device';

/** Protection and mapping go by whole pages, and no system's are larger. */
export const PAGE_BYTES = 2 ** 16;
/** Systems put nothing of their own between these, and the emulator's other regions lie outside. */
const FIRST_ADDRESS = 2 ** 44;
const LAST_ADDRESS = 2 ** 46;
/** native/emulator/runtime/shared_arena.h has the same number. */
const ARENA_BYTES = 2 ** 40;
/** An unsigned index into doubles reaches this far, so a stray one still tells whose it is. */
const WIDE_MARGIN = 2 ** 35;
const NARROW_MARGIN = 2 ** 20;
const WIDELY_SPACED = 512;

export type Span = [begin: number, end: number];

export interface Buffer {
  number: number;
  kind: ProgramBuffer['kind'];
  name?: string;
  place: Place;
  bytes: number;
  address: number;
  margin: number;
  /** In the arena. */
  offset: number;
  freedAt?: Place;
  /** Grows whenever its contents may have changed. */
  version: number;
  /** What is known of it so far. */
  layout: Partial<BufferLayout> & { rowBytes?: number; cellBytes?: number };
  hasPadding?: boolean;
  /** The last copy that filled all of it from the host, and the version that this made. */
  fromHost?: { place: Place; version: number };
  /** The last memset, if its value looks meant for whole cells, and the version that it made. */
  oddMemset?: { place: Place; value: number; version: number };
  /** The last launch that wrote to it, and how many bytes that spanned. */
  writtenBy?: { place: Place; kernel: string; shape: LaunchShape; bytes: number };
  /** The last copy to the host, what all have taken since that launch, and the room where it went. */
  fetched?: { place: Place; call: string; bytes: number; roomBytes: number };
  /** The last copy or memset into it, if that left some of it out. */
  partlyFilled?: { place: Place; call: string; bytes: number };
}

export const wholePages = (bytes: number): number => Math.ceil(bytes / PAGE_BYTES) * PAGE_BYTES;
export const nameOf = ({ name, number }: Buffer): string => name ?? `buffer ${number}`;
/** Whether the host's own code may read and write it. */
export const isHostVisible = ({ kind }: Buffer): boolean => kind === 'managed' || kind === 'pinned';
export const isAllocated = ({ kind }: Buffer): boolean =>
  kind !== 'variable' && kind !== 'constant';

/** Whether the host's stack, heap or variables could be there. */
export const isHostAddress = (address: number): boolean =>
  address >= 2 ** 32 &&
  address < 2 ** 48 &&
  (address < FIRST_ADDRESS / 2 || address > 1.25 * LAST_ADDRESS);

export class Buffers {
  /** In the order of their addresses, freed ones too. */
  readonly all: Buffer[] = [];
  readonly live = new Set<Buffer>();
  private nextAddress = FIRST_ADDRESS;
  private nextOffset = 0;

  /** Undefined once the addresses are used up. */
  add(given: Pick<Buffer, 'kind' | 'name' | 'place' | 'bytes'>): Buffer | undefined {
    const margin = this.all.length < WIDELY_SPACED ? WIDE_MARGIN : NARROW_MARGIN;
    const [address, offset] = [this.nextAddress + margin, this.nextOffset];
    const reserved = wholePages(given.bytes + 1);
    if (address + reserved + margin > LAST_ADDRESS || offset + reserved > ARENA_BYTES)
      return undefined;
    [this.nextAddress, this.nextOffset] = [address + reserved + margin, offset + reserved];
    const buffer = {
      ...given,
      number: this.all.length + 1,
      address,
      margin,
      offset,
      version: 0,
      layout: {},
    };
    this.all.push(buffer);
    this.live.add(buffer);
    return buffer;
  }

  /** The buffer that an address is in or near. */
  at(address: number): Buffer | undefined {
    let [low, high] = [0, this.all.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      const buffer = this.all[middle] as Buffer;
      if (address < buffer.address - buffer.margin) high = middle;
      else if (address >= buffer.address + buffer.bytes + buffer.margin) low = middle + 1;
      else return buffer;
    }
    return undefined;
  }
}
