/** The charts that the window offers to export, and which of them is on show. */
import { viewsOf } from '../charts/view-names';
import type { Subject } from '../charts/figure';
import type { Snapshot } from '../../files/snapshot';
import type { Layer } from '../pictures/layers';
import { kernelPictures } from '../code/kernel-pictures';
import { comparisonPicture } from './comparison';
import { heatmapPicture, picturesIn, type Heatmap } from './pictures';
import { type Picture } from '../pictures/picture';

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
  /** What the result is compared with. */
  comparedWith?: Snapshot;
}

export function chartsToOffer(
  subject: Subject,
  { tab, layer, heatmap, recorded, comparedWith }: OnShow,
): { charts: OfferedChart[]; usual?: OfferedChart } {
  const { snapshot } = subject;
  const views = viewsOf(snapshot.request);
  const offer = (view: string) => (picture: Picture) => ({
    view,
    key: picture.id,
    label: picture.title,
    picture,
    snapshot,
  });
  const own = views.flatMap((view) =>
    (view === 'heatmap' && heatmap
      ? [heatmapPicture(snapshot, heatmap)]
      : picturesIn(view, subject, layer)
    ).map(offer(view)),
  );
  const shownId = subject.kernelChoice?.finding === undefined ? 'warp' : 'threads';
  kernelPictures(subject).forEach((picture, index) => {
    const view = picture.id === shownId ? 'warp' : 'kernel';
    own.push({ ...offer(view)(picture), key: `${picture.id}-${index}` });
  });
  const comparison =
    comparedWith &&
    comparedWith.createdAt !== snapshot.createdAt &&
    comparisonPicture(comparedWith, snapshot);
  if (comparison) own.push(offer('compare')(comparison));

  const current = tab ?? views[0];
  const view = views.find((each) => each === current);
  const standIns =
    recorded && view
      ? picturesIn(view, recorded).map((picture) => ({
          key: `recorded-${picture.id}`,
          label: `Recording: ${picture.title}`,
          picture,
          snapshot: recorded.snapshot,
        }))
      : [];
  return {
    charts: [...standIns, ...own],
    usual: standIns[0] ?? own.find((chart) => chart.view === current) ?? own[0],
  };
}
