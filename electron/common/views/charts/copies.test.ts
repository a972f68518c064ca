/** What the charts say of the ways of copying. The times here are made up. */
import { expect, it } from 'vitest';
import { recording } from '../../../../tests/support/fixtures';
import { readRequest } from '../../model/request';
import { BOTH_MEMORIES, pointsOf } from '../../model/sweep';
import { picturesOf, svgOf } from '../exports/pictures';
import { headlineOf } from '../tables/headline';
import { sweepVerdicts } from '../tables/sweep-verdicts';
import { phasesFigure } from './phases';
import { speedupFigure } from './speedup';
import { LIGHT } from './theme';

const series = (ms) => ({ median: ms, samples: Array(12).fill(ms) });
const COPIES = {
  naive: { explicit: 'pageable', pinned: 'pinned' },
  tuned: { explicit: 'staged', pinned: 'overlapped' },
};
const SIZES = { name: 'size', values: [2, 4, 8, 16, 32] };

/** The CPU takes as many milliseconds as there are rows, and the GPU as many as its copies do. */
function subjectOf(sweep, msOf = { pageable: 12, staged: 7, pinned: 6, overlapped: 3 }) {
  const request = readRequest({ experiment: 'add', params: { size: 6 }, sweep });
  const runs = pointsOf(request).flatMap(({ at, params }) =>
    ['cpu-tuned', 'naive', 'tuned'].map((variant) => {
      const copies = COPIES[variant]?.[params.memory];
      const timing = {
        kernelMs: series(copies ? 0.1 : params.rows),
        endToEndMs: series(msOf[copies] ?? params.rows),
      };
      const ranOn = copies ? 'gpu' : 'cpu';
      return {
        experiment: 'add',
        variant,
        params,
        at,
        ranOn,
        status: 'ok',
        findings: [],
        copies,
        timing,
      };
    }),
  );
  const snapshot = { ...recording('textbook-add'), recording: undefined, request, runs };
  return { snapshot, baseline: 'cpu-tuned' };
}

const drawn = (figure) => figure.draw({ theme: LIGHT, width: 900, height: 400 });

it("marks the textbook's break-even size and the best, and draws one line for pinned memory", () => {
  const figure = speedupFigure(subjectOf([SIZES, BOTH_MEMORIES]));
  expect(figure.caption).toMatch(
    /textbook's way wins from rows = cols = 16 \(naive, .*best way here wins from rows = cols = 4 \(tuned, with overlapped/,
  );
  const { legend, series: all } = drawn(figure);
  expect(legend.data).toEqual(['naive', 'tuned', 'tuned, pinned']);
  const marks = all.filter(
    ({ markLine, xAxisIndex }) => xAxisIndex === 1 && markLine?.data[0].xAxis,
  );
  expect(marks.map(({ markLine }) => [markLine.label.formatter(), markLine.data[0].xAxis])).toEqual(
    [
      ['best way', 4],
      ["textbook's way", 16],
    ],
  );
});

it('has one mark where both ways win from the same size', () => {
  const alike = { pageable: 7, staged: 7, pinned: 6, overlapped: 5 };
  expect(speedupFigure(subjectOf([SIZES, BOTH_MEMORIES], alike)).caption).toMatch(
    /= 8 \(naive\), and quicker copies win no sooner/,
  );
});

it('says once that neither way wins', () => {
  const slow = { pageable: 99, staged: 98, pinned: 97, overlapped: 96 };
  expect(speedupFigure(subjectOf([SIZES, BOTH_MEMORIES], slow)).caption).toMatch(
    /counted, even the best way here is not ahead at rows = cols = 32/,
  );
});

it('suggests pinned memory until it has been tried', () => {
  expect(speedupFigure(subjectOf([SIZES])).caption).toMatch(/= 8 \(tuned, .*Set memory to pinned/);
  expect(speedupFigure(subjectOf([BOTH_MEMORIES])).caption).toMatch(
    /textbook's way reaches 0\.500× \(naive.*best way here 2\.00× \(tuned[^.]*\)\. Thick/,
  );
});

it('judges a sweep of the two memories from end to end, and not as a tie of kernels', () => {
  const { snapshot, baseline } = subjectOf([BOTH_MEMORIES]);
  expect(sweepVerdicts(snapshot)).toEqual([]);
  expect(headlineOf(snapshot, baseline).text).toMatch(
    /quickest takes 3\.00 ms: tuned, with overlapped/,
  );
});

it('draws the chunks of an overlapped pass in place of its bar', () => {
  const subject = subjectOf([BOTH_MEMORIES]);
  const phases = ['allocate', 'copy-in', 'kernel', 'copy-back'];
  subject.snapshot.runs.at(-1).profile = {
    phases: phases.map((name) => ({ name, ms: 2 })),
    overlap: phases
      .slice(1)
      .flatMap((name, lane) =>
        [0, 1].map((chunk) => ({ name, chunk, startMs: lane + chunk, endMs: lane + chunk + 1 })),
      ),
  };
  const kernels = drawn(phasesFigure(subject)).series.filter(({ name }) => name === 'kernel');
  expect(kernels.map(({ data }) => data.map(({ value }) => value))).toEqual([
    [0],
    [
      [3, 4, 0],
      [4, 5, 0],
    ],
  ]);
  expect(picturesOf(subject).map(({ id }) => id)).toContain('overlap');
  const timeline = picturesOf(subject).find(({ id }) => id === 'timeline');
  expect(svgOf(timeline, subject.snapshot).text).toContain(
    '4.00 ms overlapped, or 6.00 ms one after another',
  );
});
