import { useCallback, useMemo } from 'react';
import type { Window } from '#common/model/tile';
import type { InputBeside } from '#common/views/pictures/beside';
import { storyOf } from '#common/views/pictures/cell-story';
import { inputTile } from '#common/views/pictures/inputs';
import { scaleOf, type Scale } from '#common/views/pictures/layers';
import { HeatmapCanvas } from './HeatmapCanvas';
import { useTurned, type Link } from './link';

/** `scale` and `link` are the output's. */
export function InputPanel({
  input,
  scale,
  link,
}: {
  input: InputBeside;
  scale: Scale;
  link: Link;
}) {
  const { array, whole, overview, match } = input;
  const values = useMemo(
    () => (scale.layer === 'value' ? scale : scaleOf(overview, 'value', {})),
    [scale, overview],
  );
  const tiles = useCallback((window: Window) => Promise.resolve(inputTile(array, window)), [array]);
  const turned = useTurned(link);
  return (
    <div className="heatmap-panel input">
      <h3>{array.name}</h3>
      <HeatmapCanvas
        region={whole}
        overview={overview}
        scale={values}
        tiles={tiles}
        link={match && { same: link, turned }[match]}
        storyOf={(tile, row, col) => storyOf({}, tile, whole.cols, row, col, array.isList)}
      />
    </div>
  );
}
