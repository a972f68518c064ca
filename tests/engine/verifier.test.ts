/** The real verifier, against variants that spoil the cell two thirds of the way through. */
import { expect, it, describe } from 'vitest';
import { CellState, pointAt, unpackTile } from '#common/model/tile';
import { sharedLab } from '../support/cpu-lab';
import { codes, TEST_ADDON } from '../support/lab';

const lab = sharedLab({ WARPSCOPE_ADDON: TEST_ADDON });

const PROBLEMS = [
  ['fill', { rows: 700, cols: 900 }, 'exact'],
  ['add', { rows: 700, cols: 900 }, 'exact'],
  ['add', { rows: 700, cols: 900, type: 'float32' }, 'exact'],
  ['matmul', { m: 70, n: 90, k: 1024 }, 'every-cell'],
  ['matmul', { m: 1500, n: 1500, k: 1024 }, 'screened'],
];

describe.each(PROBLEMS)('%s %j', (experiment, params, check) => {
  const [rows, cols] = [params.rows ?? params.m, params.cols ?? params.n];
  const spoiled = Math.floor((rows * cols * 2) / 3);

  it.each([
    ['test-nan', 'wrong-cells', CellState.wrong],
    ['test-wrong', 'wrong-cells', CellState.wrong],
    ['test-unwritten', 'unwritten-cells', CellState.unwritten],
  ])('catches %s, shows it in the overview, and does not time it', async (variant, code, state) => {
    const [run] = await lab.time(experiment, params, [variant]);
    expect([run.status, codes(run), run.timing, run.result.check]).toEqual([
      'wrong',
      [code],
      undefined,
      check,
    ]);
    expect(run.result.unwritten + run.result.wrong).toBe(1);
    const tile = unpackTile(run.picture);
    expect(tile.state[pointAt(tile.window, Math.floor(spoiled / cols), spoiled % cols)]).toBe(
      state,
    );
    expect(tile.state.filter((each) => each !== CellState.right)).toHaveLength(1);
  });

  it('catches a write past the end, and judges the next run afresh', async () => {
    const [overrun, sound] = await lab.check(experiment, params, ['test-overrun', 'cpu-tuned']);
    expect([overrun.status, codes(overrun), sound.status]).toEqual([
      'wrong',
      ['out-of-bounds'],
      'ok',
    ]);
  });
});

it('catches one hit too many in a million', async () => {
  const [run] = await lab.check('pi', {}, ['test-wrong']);
  expect([run.status, run.findings[0].message]).toEqual([
    'wrong',
    'It counted 785,429 hits, and these samples have 785,428.',
  ]);
});
