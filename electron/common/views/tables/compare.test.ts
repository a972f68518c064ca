import { describe, expect, it } from 'vitest';
import { recording, snapshotAt } from '../../../../tests/support/fixtures';
import { compareSnapshots } from './compare';
import { newlyWrong, PAIR_COLUMNS } from './compare-table';
import { seriesOf } from '../../measuring/statistics';

const released = (experiment) => snapshotAt(`tests/fixtures/v1/${experiment}.warpscope`);
const verdictCell = PAIR_COLUMNS.find(({ heading }) => heading === 'Verdict').cell;

function slowed(snapshot, factor) {
  for (const { timing } of snapshot.runs)
    for (const clock of ['kernelMs', 'endToEndMs'])
      timing[clock] = seriesOf(timing[clock].samples.map((ms) => ms * factor));
  return snapshot;
}

describe('noise between processes', () => {
  it.each([
    // A CPU's kernel and end to end, and then a GPU's.
    [1.01, ['same', 'same', 'same', 'same']],
    [1.045, ['cannot tell', 'cannot tell', 'cannot tell', 'cannot tell']],
    [1.3, ['cannot tell', 'cannot tell', 'slower', 'cannot tell']],
    [2, ['slower', 'slower', 'slower', 'slower']],
    [0.5, ['faster', 'faster', 'faster', 'faster']],
  ])('with times %f times as long', (factor, verdicts) => {
    const steady = () => {
      const snapshot = released('matmul');
      for (const { timing } of snapshot.runs)
        timing.kernelMs = timing.endToEndMs = seriesOf(Array(10).fill(1));
      return snapshot;
    };
    const { pairs } = compareSnapshots(steady(), slowed(steady(), factor));
    expect(pairs.flatMap((pair) => [pair.verdict, pair.endToEndMs.verdict])).toEqual(verdicts);
  });

  it.each(['fill', 'transfer', 'add'])('is wider for the very short runs of %s', (experiment) => {
    const { pairs } = compareSnapshots(released(experiment), slowed(released(experiment), 1.1));
    expect(new Set(pairs.map(({ verdict }) => verdict))).toEqual(new Set(['cannot tell']));
  });
});

describe('a run that has become wrong', () => {
  const broken = (status) => {
    const snapshot = released('matmul');
    const findings = [{ code: 'wrong-cells', severity: 'error', message: '3 cells are wrong.' }];
    Object.assign(snapshot.runs[1], { status, findings, timing: undefined });
    return snapshot;
  };

  it.each(['wrong', 'failed', 'refused'])('is named when it is %s', (status) => {
    const comparison = compareSnapshots(released('matmul'), broken(status));
    expect([verdictCell(comparison.pairs[1]), newlyWrong(comparison), comparison.wrong]).toEqual([
      `now ${status}, was ok`,
      '1 run has become wrong. naive: 3 cells are wrong.',
      ['naive'],
    ]);
  });

  it('is named when the baseline was a replay, which has no time', () => {
    const replay = released('matmul');
    Object.assign(replay.runs[1], { ranOn: 'replay', timing: undefined });
    expect(compareSnapshots(replay, broken('wrong')).pairs[1]).toMatchObject({
      becameWrong: '3 cells are wrong.',
      reason: 'the subject is wrong',
    });
  });

  it('is told from one that was mended, or was wrong before', () => {
    const mended = compareSnapshots(broken('wrong'), released('matmul'));
    const still = compareSnapshots(broken('wrong'), broken('wrong'));
    expect([verdictCell(mended.pairs[1]), mended.wrong]).toEqual(['now ok, was wrong', []]);
    expect([newlyWrong(still), still.wrong]).toEqual([undefined, ['naive']]);
  });
});

describe('a run against a sweep', () => {
  const sweep = recording('sweep-matmul-blocks');
  function single(changes) {
    const run = sweep.runs.find(({ params }) => params.block.join() === '32,8');
    const params = { ...run.params, ...changes };
    const request = { experiment: 'matmul', params, variants: ['naive'] };
    return { ...sweep, request, runs: [{ ...run, params, at: undefined }] };
  }

  it('is paired with the point that has its values, whatever else has changed', () => {
    const { pairs } = compareSnapshots(single({ seed: '9' }), sweep);
    expect(pairs).toMatchObject([
      { name: 'naive, blockX 32, blockY 8', differences: [{ what: 'seed' }] },
    ]);
    expect(compareSnapshots(sweep, single({ seed: '9' })).pairs[0].kernelMs.speedup).toBe(1);
  });

  it('has no partner if no point has them', () => {
    expect(compareSnapshots(sweep, single({ block: [24, 8] })).pairs).toEqual([]);
    expect(compareSnapshots(single({ block: [24, 8] }), sweep).pairs).toEqual([]);
  });

  it('unlike two single runs, whose launches may differ', () => {
    expect(compareSnapshots(single({}), single({ block: [24, 8] })).pairs).toMatchObject([
      { differences: [{ what: 'block' }] },
    ]);
  });
});
