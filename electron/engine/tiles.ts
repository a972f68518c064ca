import type { Tile, Window } from '#common/model/tile';
import type { RawTile } from './addon';

export function tileFrom(window: Window, raw: RawTile, writers: Tile['writers']): Tile {
  const { type, bits, error, state } = raw;
  const value = new (type === 'int32' ? Int32Array : Float32Array)(bits.buffer as ArrayBuffer);
  return { window, value, error, state, writers };
}
