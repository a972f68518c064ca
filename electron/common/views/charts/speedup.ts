import { leastBy } from '../../base/collections';
import { describeRun } from '../../model/describe';
import { times } from '../../base/format';
import { speedupOf } from '../../measuring/speedup';
import { isTimed, type Clock, type TimedRun, ownIfAny } from '../../model/run';
import { dotPlot } from './dot-plot';
import { onlyFirst, type Figure, type FigureMaker, type Subject } from './figure';
import { describeGaps } from './gaps';
import { sizeAxisOf } from './size-series';
import { timesSoFar } from './times-so-far';

import {
  describeWay,
  describeWithCopies,
  hasQuickerCopies,
  isTextbookWay,
} from '../../model/copies';
import { CLOCKS, clocksFor, pinnedHint, tipOf, writeRatio } from './speedup-parts';
import { speedupBySize } from './speedup-by-size';
import { comparesCopies } from '../../model/sweep';

const MOST_ROWS = 24;

function atOneSize(subject: Subject): Figure | undefined {
  const { snapshot, baseline } = subject;
  const compare = (run: TimedRun, clock: Clock) => speedupOf(run, snapshot.runs, baseline, clock);
  const isRepeat = ({ ranOn, params }: TimedRun) =>
    comparesCopies(snapshot.request) && ranOn === 'cpu' && params.memory === 'pinned';
  const compared = snapshot.runs
    .filter(isTimed)
    .filter((run) => compare(run, 'kernelMs') && !isRepeat(run));
  const runs = compared.slice(0, MOST_ROWS);
  const onGpu = runs.filter(({ ranOn }) => ranOn === 'gpu');
  const best = leastBy(
    ownIfAny(onGpu.length > 0 ? onGpu : runs),
    (run) => -(compare(run, 'kernelMs')?.speedup ?? 0),
  );
  if (!best) return undefined;

  const panels = clocksFor(runs).map(([clock, title]) => ({
    title,
    dots: runs.flatMap((run, row) => {
      const comparison = compare(run, clock);
      if (!comparison) return [];
      const { speedup: value, low, high } = comparison;
      return [
        {
          row,
          variant: run.variant,
          value,
          low,
          high,
          label: times(value),
          tip: tipOf(subject, run, clock, comparison),
        },
      ];
    }),
  }));
  const [alone, whole] = CLOCKS.map(([clock]) => times(compare(best, clock)?.speedup ?? NaN));
  const quickest = (some: TimedRun[]) => leastBy(some, ({ timing }) => timing.endToEndMs.median);
  const [textbookWay, bestWay] = [quickest(onGpu.filter(isTextbookWay)), quickest(onGpu)];
  const reach = (run: TimedRun) =>
    `${times(compare(run, 'endToEndMs')?.speedup ?? NaN)} (${describeWay(run)})`;
  const withCopies =
    textbookWay && bestWay && hasQuickerCopies(bestWay)
      ? `. With the copies counted, the textbook's way reaches ${reach(textbookWay)}, and the best way here ${reach(bestWay)}`
      : best.ranOn === 'gpu'
        ? `, and at ${whole} once its data must come from the host and go back`
        : '';
  const rows = runs.map((run) => describeWithCopies(snapshot.request, run));
  return {
    title: `Speedup over ${baseline}`,
    caption: `${comparesCopies(snapshot.request) ? best.variant : describeRun(snapshot.request, best)} runs at ${alone} the speed of ${baseline}${withCopies}.${pinnedHint(subject)} Thick bars are 95% intervals.${onlyFirst(runs.length, compared.length, 'run')}${describeGaps(snapshot)}`,
    draw: (canvas) =>
      dotPlot(
        snapshot,
        {
          rows,
          panels,
          axis: `speed against ${baseline}`,
          write: writeRatio,
          origin: { value: 1, label: baseline },
        },
        canvas,
      ),
  };
}

export const speedupFigure: FigureMaker = (subject) => {
  const axis = sizeAxisOf(subject.snapshot.request);
  const figure = axis === undefined ? atOneSize(subject) : speedupBySize(subject, axis);
  return figure ?? timesSoFar(subject);
};
