/** Which figures each view has. */
import { problemOf, type OnProblem } from '../../model/problems/catalogue';
import type { ViewName } from '../../model/problems/definition';
import { bandwidthFigure } from './bandwidth';
import { blocksFigure } from './blocks';
import { convergenceFigure, errorFigure } from './tally/convergence';
import { dartsFigure } from './tally/darts';
import type { FigureMaker } from './figure';
import { barsFigure, curveFigure } from './list-output';
import { phasesFigure } from './phases';
import { rooflineFigure } from './roofline';
import { speedupFigure } from './speedup';
import { sumFigure } from './sum-tree';
import { sweepFigure } from './sweep';
import { samplesFigure, timersFigure } from './timing';

export type ChartView = Exclude<ViewName, 'heatmap'> | 'timing' | 'sweep';

/** By the names that `warpscope export --chart` takes. A view's main figure comes first. */
export const FIGURES: Record<ChartView, Record<string, FigureMaker>> = {
  sum: { sum: sumFigure },
  bars: { bars: barsFigure },
  curve: { curve: curveFigure },
  convergence: { convergence: convergenceFigure, error: errorFigure, darts: dartsFigure },
  bandwidth: { bandwidth: bandwidthFigure },
  speedup: { speedup: speedupFigure },
  blocks: { timeline: blocksFigure, phases: phasesFigure },
  phases: { timeline: phasesFigure },
  roofline: { roofline: rooflineFigure },
  timing: { timers: timersFigure, samples: samplesFigure },
  sweep: { sweep: sweepFigure },
};

export const viewsOf = (on: OnProblem): (ChartView | 'heatmap')[] => [
  ...problemOf(on).views,
  'timing',
  'sweep',
];
