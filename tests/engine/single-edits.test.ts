/** Whatever one thing is changed in a snapshot's answers, `verify` finds a problem. */
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { packTile, unpackTile } from '#common/model/tile';
import { runSchema } from '#common/model/run';
import { verdictOn } from '#common/verify/verify';
import { sharedLab } from '../support/cpu-lab';
import { recording, snapshotAt } from '../support/fixtures';
import { edited, verifier } from '../support/handing-in';

const lab = sharedLab();
const verify = verifier(lab);

const WORDS = {
  status: runSchema.shape.status.options,
  ranOn: runSchema.shape.ranOn.options,
  variant: ['cpu-naive', 'cpu-tuned', 'naive', 'tuned', 'custom', 'unknown'],
  check: ['exact', 'statistical', 'within-rounding', 'screened', 'every-cell', 'unknown'],
  seed: ['2', '77'],
  type: ['int32', 'float32'],
};
/** A heatmap's SMs are not among them: any could have run a block. */
const ANSWERS = ['status', 'ranOn', 'variant', 'params', 'launch', 'result', 'curve', 'rowTable'];

/** The path of every number and word within a value. */
const leavesOf = (value, path) =>
  typeof value === 'object'
    ? Object.entries(value).flatMap(([key, part]) => leavesOf(part, [...path, key]))
    : [path];

const changeOfNumber = fc.oneof(
  fc.constantFrom(1, -1, 2, 100).map((step) => (old) => old + step),
  fc.constantFrom(0, 0.5, 0.999, 1.0001, 1.002, 2, 10, -1).map((factor) => (old) => old * factor),
);

/** Each edit changes a run in place, and says what it did, or nothing if that made no difference. */
function editsOf(run) {
  const fields = ANSWERS.filter((name) => run[name]).map((name) =>
    fc
      .tuple(fc.constantFrom(...leavesOf(run[name], [name])), changeOfNumber, fc.nat())
      .map(([path, change, pick]) => (target) => {
        const key = path.at(-1);
        const holder = path.slice(0, -1).reduce((part, step) => part[step], target);
        const old = holder[key];
        // Moving a curve's point along darts that all miss leaves it true.
        if (name === 'curve' && key === '0' && Math.abs(change(old) - old) < 8) return undefined;
        const words = WORDS[key] ?? [!old];
        holder[key] = typeof old === 'number' ? change(old) : words[pick % words.length];
        return holder[key] === old ? undefined : `${path.join('.')}: ${old} to ${holder[key]}`;
      }),
  );
  const cell = fc
    .tuple(fc.constantFrom('value', 'error', 'state', 'block', 'thread'), changeOfNumber, fc.nat())
    .map(([layer, change, pick]) => (target) => {
      const tile = unpackTile(target.picture);
      const cells = tile[layer] ?? tile.writers?.[layer] ?? tile.value;
      const point = pick % cells.length;
      const old = cells[point];
      cells[point] = change(old);
      target.picture = packTile(tile);
      // An error is itself known only to the last bits of a double.
      const least = layer === 'error' ? Math.abs(tile.value[point]) * 1e-9 : 0;
      return Math.abs(cells[point] - old) > least ? `${layer} ${point}: ${old}` : undefined;
    });
  return fc.oneof(...fields, ...(run.picture ? [cell, cell] : []));
}

const made =
  (experiment, params, variants = undefined, sweep = undefined) =>
  () =>
    lab.snapshot({ experiment, params, variants, sweep }, { budgetSeconds: 1 });
const released = (name) => () => snapshotAt(`tests/fixtures/v1/${name}.warpscope`);
const sizes = [{ name: 'size', values: [3, 5, 8, 13, 21] }];

it.each([
  ['fill', made('fill', { rows: 9, cols: 14, block: [4, 4] })],
  ['transfer', made('transfer', { rows: 6, cols: 7 })],
  ['pi', made('pi', { samples: 3000, block: [32, 1] }, ['cpu-naive', 'cpu-tuned', 'naive'])],
  ['matmul', made('matmul', { m: 12, n: 10, k: 300, range: [-1, 2] })],
  ['add', made('add', { rows: 5, cols: 40, type: 'float32', block: [8, 2] })],
  ['a sweep of products, which has no heatmaps', made('matmul', {}, undefined, sizes)],
  ["a GPU's fill", released('fill')],
  ["a GPU's add", released('add')],
  ["a GPU's sweep of blocks", () => recording('sweep-pi-blocks')],
])('no single edit passes in %s', async (_, make) => {
  const snapshot = { ...(await make()), recording: undefined };
  expect((await verify([snapshot])).map(verdictOn)).toEqual(['ok']);
  const edits = fc.oneof(
    ...snapshot.runs.flatMap((run, index) =>
      run.status === 'ok' ? editsOf(run).map((edit) => ({ index, edit })) : [],
    ),
  );
  const passed = [];
  let tried = 0;
  for (const { index, edit } of fc.sample(edits, 250)) {
    let change;
    const forged = edited(snapshot, (__, { runs }) => (change = edit(runs[index])));
    if (!change) continue;
    tried++;
    const [report] = await verify([forged]);
    if (report.problems.length === 0) passed.push(`run ${index}, ${change}`);
  }
  expect(passed).toEqual([]);
  expect(tried).toBeGreaterThan(150);
});
