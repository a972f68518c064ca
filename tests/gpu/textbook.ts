/** The textbook kernels as the build compiled them, and the copies of plain kernels that slice and trace. */
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { builtInProblem } from '#common/model/problems/catalogue';
import { unpackTile } from '#common/model/tile';
import { allRight } from '../support/cases';
import { runOwn } from '../support/kernels';

const sourceOf = (experiment, name) => builtInProblem(experiment).files[`kernels/${name}.cu`];

export function textbook(lab) {
  const replayed = async (request) =>
    (await lab.snapshot(request, { device: 'cpu', budgetSeconds: 2 })).runs;

  for (const [experiment, params, variants] of [
    ['fill', { rows: 70, cols: 45, block: '16x8' }, ['naive', 'flat']],
    ['add', { rows: 9, cols: 300, type: 'float32' }, ['naive']],
    ['matmul', { m: 70, n: 45, k: 33 }, ['naive', 'tiled']],
  ]) {
    it(`${experiment} has the answer, the writers and the costs of its replay`, async () => {
      const right = allRight(await replayed({ experiment, params, variants }));
      for (const [index, run] of allRight(await lab.time(experiment, params, variants)).entries()) {
        const [{ writers }, { writers: expected }] = [run, right[index]].map(({ picture }) =>
          unpackTile(picture),
        );
        assert.deepEqual([writers.block, writers.thread], [expected.block, expected.thread]);
        assert.ok(writers.sm.every((sm) => sm >= 0));
        assert.deepEqual(
          [run.result, run.costs, run.rowTable],
          [right[index].result, right[index].costs, right[index].rowTable],
        );
      }
    });
  }

  it("pi's curve comes from slices, and is that of its replay", async () => {
    const request = {
      experiment: 'pi',
      params: { samples: 100_003 },
      variants: ['xorwow', 'naive'],
    };
    const curves = (runs) => allRight(runs).map(({ curve }) => curve);
    assert.deepEqual(
      curves((await lab.snapshot(request, { budgetSeconds: 2 })).runs),
      curves(await replayed(request)),
    );
  });

  it('a row of more blocks than blockIdx.x can count has the hits of tuned', async () => {
    const [naive, tuned] = allRight(
      await lab.check('pi', { samples: 2 ** 32 + 5, block: 1 }, ['naive', 'tuned']),
    );
    assert.equal(naive.result.hits, tuned.result.hits);
  });

  it('a tall grid is traced across its launches', async () => {
    const request = {
      experiment: 'fill',
      params: { rows: 70_000, cols: 3, block: '4x1' },
      variants: ['naive'],
    };
    const window = { row: 69_999, col: 2, rowStep: 1, colStep: 1, height: 1, width: 1 };
    const { writers } = unpackTile(await lab.tile(request, window));
    assert.deepEqual([writers.block[0], writers.thread[0]], [69_999, 2]);
  });

  for (const [experiment, name] of [
    ['fill', 'naive'],
    ['matmul', 'tiled'],
  ]) {
    it(`a copy of ${experiment} ${name} is traced as the original is`, async () => {
      const request = { params: { size: 100 }, variants: [name, 'custom'] };
      const runs = allRight(await runOwn(lab, experiment, sourceOf(experiment, name), request));
      const [ours, copy] = runs.map(({ picture, blocks }) => {
        const { block, thread } = unpackTile(picture).writers;
        return [block, thread, blocks?.sm.length];
      });
      assert.deepEqual(copy, ours);
    });
  }
}
