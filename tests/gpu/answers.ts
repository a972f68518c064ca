import assert from 'node:assert/strict';
import { it } from 'node:test';
import { builtInProblems } from '#common/model/problems/catalogue';
import { allRight, checkAll, KNOWN_ANSWERS, MISTAKES, SMALL_SIZES } from '../support/cases';
import { expectedVariants } from '../support/expected-variants';
import { withMemoryFor } from './requirements';

export function known(lab) {
  for (const [name, check] of Object.entries({ ...KNOWN_ANSWERS, ...MISTAKES }))
    it(name, () => check(lab));
  for (const [samples, hits] of [
    [1e9, 785_394_794],
    [5e9, 3_927_026_005],
  ]) {
    it(`pi has ${hits} hits in ${samples} samples`, async () => {
      const runs = await lab.check('pi', { samples }, ['cpu-tuned', 'naive', 'tuned', 'library']);
      for (const { result } of allRight(runs)) assert.equal(result.hits, hits);
    });
  }
}

const atSmallSizes = (check) => (lab) => {
  for (const { name: experiment, cases } of builtInProblems) {
    const sizes = SMALL_SIZES[experiment] ?? cases.map(({ params }) => params);
    it(`${experiment} at sizes 1, odd and non-square`, async () => {
      const variants = (await expectedVariants(lab, experiment)).filter(
        (name) => !name.startsWith('cpu-'),
      );
      for (const params of sizes) await check(lab, { experiment, params, variants });
    });
  }
};

/** With tracing and timing too, so that every kernel of the harness runs under memcheck. */
export const small = atSmallSizes(async (lab, request) => {
  const { runs } = await lab.snapshot(request, { budgetSeconds: 0.001 });
  for (const { timing } of allRight(runs)) assert.ok(timing.kernelMs.median > 0);
});

export const smallUntimed = atSmallSizes(async (lab, { experiment, params, variants }) =>
  allRight(await lab.check(experiment, params, variants)),
);

const LARGE = [
  ['fill', { rows: 4099, cols: 8191 }],
  ['transfer', { rows: 4099, cols: 8191 }],
  ['transfer', { rows: 4099, cols: 8191, direction: 'to-host' }],
  ['pi', { samples: 33_333_333 }],
  ['matmul', { m: 1027, n: 515, k: 769 }],
  [
    'matmul',
    { m: 2052, n: 1540, k: 1028, range: '-1,1' },
    ['cpu-tuned', 'naive', 'tiled', 'tuned', 'mma', 'tensor', 'library'],
  ],
  ['add', { rows: 4099, cols: 8191 }],
  ['add', { rows: 4099, cols: 8191, type: 'float32', memory: 'managed' }],
  // Every other problem, just past the largest size of its own sweep.
  ...builtInProblems
    .filter(({ name }) => !SMALL_SIZES[name])
    .map(({ name, sizes }) => [name, { size: sizes.at(-1) + 1 }]),
  ...[1, 2, 3, 4, 5, 6, 7].map((radius) => ['stencil', { rows: 131, cols: 517, radius }]),
  ...['uniform', 'equal'].map((spread) => ['histogram', { n: 33_333_333, spread }]),
  // Sums that wrap round, and a grid that is too tall for one launch.
  ...['reduce', 'scan'].map((name) => [name, { n: 3_333_333, low: 1, high: 1_000_000 }]),
  ['transpose', { rows: 2, cols: 5_000_001 }],
  ['stencil', { rows: 1_100_001, cols: 2 }, ['tuned']],
];

/** 46,341² is just past 2³¹. One CPU thread would take minutes over pi and matmul, and sits out. */
const HUGE = [
  ['fill', { size: 46_341, block: '256x1' }],
  ['transfer', { size: 46_341 }],
  ['pi', { samples: 2 ** 31 + 5 }, ['cpu-tuned', 'xorwow', 'naive', 'tuned', 'library']],
  [
    'matmul',
    { m: 46_341, n: 46_341, k: 3 },
    ['cpu-tuned', 'naive', 'tiled', 'tuned', 'mma', 'tensor', 'library'],
  ],
  ['add', { size: 46_341 }],
  ['add', { size: 46_341, type: 'float32' }, ['library']],
  ['transpose', { size: 46_341 }, ['naive', 'tiled', 'padded', 'tuned', 'library']],
  ['stencil', { size: 46_341, radius: 1 }, ['naive', 'constant', 'tiled', 'tuned']],
  // The longest list that an int can count.
  ['reduce', { n: 2 ** 31 - 1 }, ['sequential', 'shuffles', 'tuned', 'library']],
  ['histogram', { n: 2 ** 31 - 1 }, ['coarsened', 'tuned', 'library']],
  ['histogram', { n: 2 ** 31 - 1000 }, ['library']],
  ['scan', { n: 2 ** 31 - 1 }, ['single-pass', 'tuned', 'library']],
];

const each = (cases) => (lab) => {
  for (const [experiment, params, variants] of cases) {
    it(
      `${experiment} ${JSON.stringify(params)}`,
      withMemoryFor(lab, { experiment, params }, () => checkAll(lab, experiment, params, variants)),
    );
  }
};
export const large = each(LARGE);
export const huge = each(HUGE);
