import assert from 'node:assert/strict';
import { UNWATCHED } from '../../electron/host/lab';
import { expectedVariants } from './expected-variants';
import { codes } from './lab';
import { problemOf } from '#common/model/problems/catalogue';
import { pointsOf } from '#common/model/sweep';
import { sameJson, sum } from '#common/base/collections';

/** The lessons that are broken on purpose. Every other preset is right. */
const BROKEN = {
  'lesson-1d-launch': ['wrong', 'grid-too-small'],
  'lesson-block-too-large': ['refused', 'block-too-large'],
  'lesson-grid-rounded-down': ['wrong', 'grid-too-small'],
  'lesson-no-bounds-check': ['wrong', 'out-of-bounds'],
  'lesson-surplus-threads': ['wrong', 'extra-samples'],
};

export const builtInPresets = async ({ lab }) =>
  (await lab.listPresets(undefined, UNWATCHED)).items.map(({ preset }) => preset);

/** Of all the points of a request. Most presets are sized for a GPU, and take minutes to replay. */
const MOST_EFFORT_ON_CPU = 2 ** 22;

/** One step smaller: without its largest size, or with its dimensions halved. A typed grid still fits. */
function smaller(request) {
  const { params, sweep } = request;
  const sizes = sweep?.find(({ name }) => name === 'size');
  if (sizes) {
    const fewer = { ...sizes, values: sizes.values.slice(0, Math.max(1, sizes.values.length - 1)) };
    return { ...request, sweep: sweep.map((axis) => (axis === sizes ? fewer : axis)) };
  }
  const { sizeParams, domain } = problemOf(request);
  const halved = sizeParams
    .map((name) => ({ [name]: Math.ceil(params[name] / 2) }))
    .filter(
      (half) =>
        !Array.isArray(params.grid) || sameJson(domain({ ...params, ...half }), domain(params)),
    );
  return { ...request, params: Object.assign({ ...params }, ...halved) };
}

function sizedForCpu(request) {
  const efforts = pointsOf(request).map(({ params }) => problemOf(request).work(params).effort);
  const next = smaller(request);
  return sum(efforts) <= MOST_EFFORT_ON_CPU || sameJson(next, request)
    ? request
    : sizedForCpu(next);
}

/** On a GPU at its own size, and on the CPU at a small one. */
export async function hasItsOutcome(lab, { name, request: asSaved }) {
  const request = lab.device === 'gpu' ? asSaved : sizedForCpu(asSaved);
  const { runs } = await lab.snapshot(request, { untimed: true, budgetSeconds: 20 });
  if (BROKEN[name]) {
    assert.deepEqual(
      runs.map((run) => [run.status, codes(run)[0]]),
      [BROKEN[name]],
      name,
    );
    const fixed = await lab.check(
      request.experiment,
      { ...request.params, ...runs[0].findings[0].fix.params },
      request.variants,
    );
    return assert.equal(fixed[0].status, 'ok', name);
  }
  assert.ok(
    runs.some(({ status }) => status === 'ok'),
    name,
  );
  const expected = await expectedVariants(lab, request.experiment);
  for (const { variant, launch, ranOn, status } of runs) {
    const tooLarge = launch && launch.block[0] * launch.block[1] > 1024;
    // How much fits in the budget depends on the CPU.
    const ran = ranOn === 'gpu' ? /ok/ : /ok|skipped/;
    const wanted = !expected.includes(variant) ? /unavailable/ : tooLarge ? /refused/ : ran;
    assert.match(status, wanted, `${name} ${variant}`);
  }
}
