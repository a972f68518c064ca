/** Which figures each view has. */
import { bandwidthFigure } from './bandwidth';
import { blocksFigure } from './blocks';
import { convergenceFigure, errorFigure } from './tally/convergence';
import { dartsFigure } from './tally/darts';
import type { FigureMaker } from './figure';
import { barsFigure, curveFigure } from './list-output';
import { overlapFigure } from './overlap';
import { phasesFigure } from './phases';
import { rooflineFigure } from './roofline';
import { speedupFigure } from './speedup';
import { sumFigure } from './sum-tree';
import { sweepFigure } from './sweep';
import { samplesFigure, timersFigure } from './timing';
import type { ChartView } from './view-names';

/** By the names that `warpscope export --chart` takes. A view's main figure comes first. */
export const FIGURES: Record<ChartView, Record<string, FigureMaker>> = {
  sum: { sum: sumFigure },
  bars: { bars: barsFigure },
  curve: { curve: curveFigure },
  convergence: { convergence: convergenceFigure, error: errorFigure, darts: dartsFigure },
  bandwidth: { bandwidth: bandwidthFigure },
  speedup: { speedup: speedupFigure },
  blocks: { timeline: blocksFigure, overlap: overlapFigure },
  phases: { timeline: phasesFigure, overlap: overlapFigure },
  roofline: { roofline: rooflineFigure },
  timing: { timers: timersFigure, samples: samplesFigure },
  sweep: { sweep: sweepFigure },
};
