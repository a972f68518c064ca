import { useMemo, useState } from 'react';
import type { Subject } from '#common/views/charts/figure';
import { chartsToOffer } from '#common/views/exports/charts-to-offer';
import { nameOf } from '#common/views/exports/file-name';
import { svgOf } from '#common/views/exports/pictures';
import { cropTile } from '#common/views/pictures/crop';
import { useWorkspace } from '../../stores/results';
import { Select } from '../../ui/Choice';
import { useHeatmapOnShow } from '../heatmap/on-show';
import { useSubject } from '../results/subject';
import { Line } from './Line';
import { PictureButtons } from './PictureButtons';

/** Starts at the chart that is on show, as it is on show. */
export function ChartLine({ subject }: { subject: Subject }) {
  const { tab, layer, recording, comparedWith } = useWorkspace();
  const recorded = useSubject(recording);
  const onShow = useHeatmapOnShow((state) => state.heatmap);
  const { charts, usual } = useMemo(() => {
    const heatmap = onShow && { ...onShow, ...cropTile(onShow.tile, onShow.visible, onShow.whole) };
    return chartsToOffer(subject, { tab, layer, heatmap, recorded, comparedWith });
  }, [subject, tab, layer, onShow, recorded, comparedWith]);
  const [chosen, setChosen] = useState<string>();
  const chart = charts.find(({ key }) => key === chosen) ?? usual;
  if (!chart) return null;
  const { picture, snapshot } = chart;
  return (
    <Line label="Chart">
      <Select
        label="Which chart"
        value={chart.key}
        options={charts.map(({ key, label }) => [key, label])}
        onChange={setChosen}
      />
      <PictureButtons
        name={`${nameOf(snapshot)} ${picture.id}`}
        svg={() => svgOf(picture, snapshot).text}
      />
    </Line>
  );
}
