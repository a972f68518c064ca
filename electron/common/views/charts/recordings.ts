/** Which recording stands in for a view on a machine without a GPU. */
import { leastBy } from '../../base/collections';
import type { Snapshot } from '../../files/snapshot';
import { defaultBaseline } from '../tables/table';
import { FIGURES } from './catalogue';
import { type ChartView } from './view-names';
import { sizeAxisOf } from './size-series';
import { isSwept } from '../../model/sweep';

export const hasChart = (view: ChartView, snapshot: Snapshot): boolean =>
  Object.values(FIGURES[view]).some((make) =>
    make({ snapshot, baseline: defaultBaseline(snapshot) }),
  );

/** Lower is better: the preset's own recording, then the kind of request that the view is about. */
function unfitness(
  view: ChartView,
  { recording = '', request }: Snapshot,
  preset?: string,
): number {
  const overSizes = sizeAxisOf(request) !== undefined;
  if (recording === preset) return 0;
  if (view === 'speedup' && overSizes && isSwept(request, 'memory')) return 0.5;
  if (view === 'speedup' || view === 'bandwidth' || view === 'roofline') return overSizes ? 1 : 2;
  if (view === 'sweep') return recording.endsWith('-blocks') ? 1 : 2;
  return overSizes
    ? 3
    : recording.startsWith('lesson-') && (view !== 'phases' || recording.includes('memory'))
      ? 1
      : 2;
}

export const fittestRecording = (
  view: ChartView,
  recordings: Snapshot[],
  preset?: string,
): Snapshot | undefined => leastBy(recordings, (each) => unfitness(view, each, preset));
