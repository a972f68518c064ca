/** What one pass on random inputs cannot show: probes, a second poison, inputs, and timed passes. */
import { describe, expect, it } from 'vitest';
import { CellState, unpackTile } from '#common/model/tile';
import { allRight } from '../support/cases';
import { sharedLab } from '../support/cpu-lab';
import { codes, TEST_ADDON } from '../support/lab';

const lab = sharedLab({ WARPSCOPE_ADDON: TEST_ADDON });

const SHAPES = [
  { m: 1, n: 1, k: 2 ** 22 },
  { m: 7, n: 5, k: 2 ** 18 },
  { m: 9, n: 6, k: 16_384 },
  { m: 3, n: 40, k: 30_001, range: '-1,1' },
];

describe.each(SHAPES)('a product of %j', (params) => {
  it('may be summed in any order, scaled, and from halves', async () => {
    const sound = ['forwards', 'backwards', 'pairwise', 'any-order', 'scaled', 'from-halves'];
    const variants = sound.map((name) => `test-${name}`);
    expect(allRight(await lab.check('matmul', params, variants))).toHaveLength(sound.length);
  });

  it.each(['test-drops-last', 'test-drops-middle', 'test-adds-twice'])(
    'is wrong in every cell by %s',
    async (variant) => {
      const [run] = await lab.time('matmul', params, [variant]);
      expect([run.status, codes(run), run.timing]).toEqual(['wrong', ['wrong-cells'], undefined]);
      expect(run.findings[0].message).toMatch(/On test inputs .* a term that is left out/);
      expect(run.result.wrong).toBe(params.m * params.n);
      expect(new Set(unpackTile(run.picture).state)).toEqual(new Set([CellState.wrong]));
    },
  );

  it.each([
    ['test-narrow-a', 11],
    ['test-narrow-b', 8],
    ['test-narrow-result', 16],
  ])('is told by %s that it keeps %i bits', async (variant, bits) => {
    const [run] = await lab.check('matmul', params, [variant]);
    expect([run.status, codes(run)]).toEqual(['wrong', ['low-precision']]);
    expect(run.findings[0].message).toContain(`only ${bits} of`);
  });
});

it('explains wrong cells by low precision, and a missing term by nothing else', async () => {
  const runs = await lab.check('matmul', { size: 8 }, ['test-narrow-b', 'test-drops-last']);
  expect(runs.map(codes)).toEqual([['low-precision', 'wrong-cells'], ['wrong-cells']]);
  expect(runs[1].findings[0].message).not.toMatch(/test inputs/);
});

it('times a product that rounds differently in each pass', async () => {
  const [run] = allRight(await lab.time('matmul', { size: 40 }, ['test-any-order']));
  expect(run.timing.kernelMs.median).toBeGreaterThan(0);
});

it('catches work that is skipped when the output looks done', async () => {
  const [run] = await lab.time('matmul', { size: 20 }, ['test-skips-when-done']);
  expect([run.status, codes(run), run.timing]).toEqual([
    'wrong',
    ['uninitialized-read', 'unwritten-cells'],
    undefined,
  ]);
  expect(new Set(unpackTile(run.picture).state)).toEqual(new Set([CellState.unwritten]));
});

it.each([-1, 0x4b4b4b4b, 0xa5a5a5a5 | 0])('never takes the value %i for poison', async (value) => {
  const runs = await lab.check('fill', { value }, ['cpu-tuned', 'test-unwritten']);
  expect(runs.map(codes)).toEqual([[], ['unwritten-cells']]);
});

it.each([
  ['test-changes-input', ['input-modified'], /its input b,/],
  ['test-overruns-input', ['out-of-bounds'], /as far as 3 cells/],
  ['test-wrong-later', ['data-race', 'wrong-cells'], /a timed one was wrong/],
])('catches %s, and blames no run beside it', async (variant, found, message) => {
  const [before, run, after] = await lab.time('add', { size: 30 }, [
    'cpu-naive',
    variant,
    'cpu-tuned',
  ]);
  expect([run.status, codes(run), run.timing]).toEqual(['wrong', found, undefined]);
  expect(run.findings[0].message).toMatch(message);
  expect(allRight([before, after]).map(({ timing }) => timing !== undefined)).toEqual([true, true]);
});

it("has red zones round pi's counters", async () => {
  expect((await lab.check('pi', {}, ['test-overrun'])).map(codes)).toEqual([['out-of-bounds']]);
});
