import {
  flagsWrong,
  UNWRITTEN_COLOUR,
  WRONG_COLOUR,
  type Scale,
} from '#common/views/pictures/layers';
import { CellState, type Tile } from '#common/model/tile';

export function Legend({ scale, tile }: { scale: Scale; tile: Tile }) {
  const { title, ends, swatches } = scale;
  const key = (needed: boolean, background: string, label: string) =>
    needed && (
      <span className="row">
        <span className="swatch" style={{ background }} />
        {label}
      </span>
    );
  const stops = swatches.map(
    (colour, index) =>
      `${colour} ${(100 * index) / swatches.length}% ${(100 * (index + 1)) / swatches.length}%`,
  );
  return (
    <div className="legend">
      <span className="clip">{title}</span>
      <span className="row">
        {ends?.[0]}
        <span
          className="ramp"
          style={{ background: `linear-gradient(to right, ${stops.join()})` }}
        />
        {ends?.[1]}
      </span>
      {key(tile.state.includes(CellState.unwritten), UNWRITTEN_COLOUR, 'never written')}
      {key(flagsWrong(tile, scale), WRONG_COLOUR, 'wrong')}
    </div>
  );
}
