/** The charts that the window offers to export, and which of them is on show. */
import { viewsOf } from '../charts';
import type { Subject } from '../charts/figure';
import type { Snapshot } from '../files/snapshot';
import type { Layer } from '../pictures/layers';
import { heatmapPicture, picturesIn, type Heatmap, type Picture } from './pictures';

export interface OfferedChart {
  key: string;
  label: string;
  picture: Picture;
  /** Whose numbers it shows. */
  snapshot: Snapshot;
}

export interface OnShow {
  tab?: string;
  layer?: Layer;
  heatmap?: Heatmap;
  /** The recording that stands in for the result on this tab. */
  recorded?: Subject;
}

export function chartsToOffer(
  subject: Subject,
  { tab, layer, heatmap, recorded }: OnShow,
): { charts: OfferedChart[]; usual?: OfferedChart } {
  const { snapshot } = subject;
  const views = viewsOf(snapshot.request.experiment);
  const current = views.find((view) => view === tab) ?? views[0];
  const own = views.flatMap((view) => {
    const pictures =
      view === 'heatmap' && heatmap
        ? [heatmapPicture(snapshot, heatmap)]
        : picturesIn(view, subject, layer);
    return pictures.map((picture) => ({
      view,
      key: picture.id,
      label: picture.title,
      picture,
      snapshot,
    }));
  });
  const standIns =
    recorded && current
      ? picturesIn(current, recorded).map((picture) => ({
          key: `recorded-${picture.id}`,
          label: `Recording: ${picture.title}`,
          picture,
          snapshot: recorded.snapshot,
        }))
      : [];
  return {
    charts: [...standIns, ...own],
    usual: standIns[0] ?? own.find(({ view }) => view === current) ?? own[0],
  };
}
