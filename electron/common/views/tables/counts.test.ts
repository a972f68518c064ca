import { expect, it } from 'vitest';
import { recording } from '../../../../tests/support/fixtures';
import { sweepFigure } from '../charts/sweep';
import { comparisonCsv } from '../exports/comparison';
import { runsCsv } from '../exports/csv';
import { provenance } from '../charts/figure';
import { compareSnapshots } from './compare';
import { whyUndecided } from './compare-gate';
import { pairTablesOf } from './compare-table';
import { columnsOf } from './table';

const BASE = recording('textbook-matmul');
const CONFLICTS = { code: 'bank-conflicts', severity: 'warning', message: 'Pad.', lines: [2] };
const PARTIAL = { code: 'partial-replay', severity: 'note', message: 'Some blocks.' };

const replay = (wavefronts, more = {}) => ({
  ...BASE.runs[0],
  ...{ variant: 'custom', ranOn: 'replay', status: 'ok', timing: undefined, findings: [] },
  costs: [1, 2].map((line) => ({ line, instructions: 50, sectors: 4, wavefronts })),
  ...more,
});
const withRuns = (...runs) => ({ ...BASE, recording: undefined, runs });
const sweepOf = (...runs) => ({
  ...withRuns(...runs.map((run, index) => ({ ...run, at: [index] }))),
  request: { ...BASE.request, sweep: [{ name: 'PAD', values: runs.map((_, index) => index) }] },
});
const rowOf = (columns, item) =>
  Object.fromEntries(columns.map(({ heading, cell }) => [heading, cell(item)]));

it('a sweep of replays has their counts in its table, its chart and the end of its CSV', () => {
  const snapshot = sweepOf(
    replay(640, { findings: [CONFLICTS] }),
    replay(20),
    replay(5, { findings: [PARTIAL] }),
    replay(1, { status: 'wrong' }),
  );
  expect(snapshot.runs.map((run) => rowOf(columnsOf(snapshot), run))).toMatchObject([
    { Instructions: '100', Sectors: '8', Wavefronts: '1,280', Advice: 'bank-conflicts' },
    { Wavefronts: '40', Advice: '' },
    { Wavefronts: '≥ 10' },
    { Wavefronts: '' },
  ]);
  const figure = sweepFigure({ snapshot });
  expect(figure).toMatchObject({
    title: 'Wavefronts by PAD',
    caption: expect.stringMatching(/counts, not times.*too large/),
  });
  const [line] = figure.draw({ theme: {}, width: 800, height: 400 }).series;
  expect(line.data.map(({ value }) => value[1])).toEqual([1280, 40]);
  expect(runsCsv(snapshot)).toMatch(
    /date,driver,instructions,sectors,wavefronts,blocks_counted\n.*,100,8,1280,all\n.*\n.*,some\n.*,,,,\n$/,
  );
});

it('two replays are compared by their counts and their advice', () => {
  const before = withRuns(replay(640, { findings: [CONFLICTS] }));
  const against = (run) => {
    const { pairs } = compareSnapshots(before, withRuns(run));
    return rowOf(pairTablesOf(pairs)[0].columns, pairs[0]);
  };
  expect(against(replay(20))).toMatchObject({
    Verdict: 'fewer wavefronts',
    Instructions: '100',
    Wavefronts: '1,280 → 40',
    Advice: 'bank-conflicts is gone',
  });
  expect(against(replay(20, { findings: [PARTIAL] })).Verdict).toMatch(/only in part/);
  expect(comparisonCsv(before, withRuns(replay(20)))).toMatch(
    /,source,baseline_instructions,.*\n.*,100,8,1280,all,100,8,40,all,bank-conflicts,\n$/,
  );
});

it("other variants do not open the gate for the user's own kernel", () => {
  const why = (baseline, subject) => {
    const both = [baseline, subject].map((own) => withRuns(BASE.runs[0], ...own));
    return whyUndecided('wrong', compareSnapshots(...both), ...both);
  };
  const unavailable = replay(0, { status: 'unavailable' });
  expect(why([replay(1)], [replay(1)])).toBeUndefined();
  expect(why([replay(1)], [])).toMatch(/no run to pair/);
  expect(why([unavailable], [unavailable])).toMatch(/custom is unavailable/);
});

it('does not say "Measured" when nothing ran', () =>
  expect(provenance(withRuns(replay(0, { status: 'unavailable' })))).toMatch(/^Nothing ran on/));
