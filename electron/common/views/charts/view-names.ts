/** Which views a problem has. It is apart from their figures, which the first picture does not need. */
import { problemOf, type OnProblem } from '../../model/problems/catalogue';
import type { ViewName } from '../../model/problems/definition';

export type ChartView = Exclude<ViewName, 'heatmap'> | 'timing' | 'sweep';

export const viewsOf = (on: OnProblem): (ChartView | 'heatmap')[] => [
  ...problemOf(on).views,
  'timing',
  'sweep',
];
