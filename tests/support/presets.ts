import assert from 'node:assert/strict';
import { UNWATCHED } from '../../electron/host/lab';
import { expectedVariants } from './expected-variants';
import { codes } from './lab';
import { problemOf } from '#common/model/problems/catalogue';
import { pointsOf } from '#common/model/sweep';
import { isPlainKernel } from '#common/model/variants';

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

/** The presets of this size are for a GPU's times, and to replay them all would take minutes. */
const MOST_REPLAYED_BYTES = 2 ** 23;

function withoutLongReplays(request) {
  const problem = problemOf(request);
  const isLarge = pointsOf(request).some(
    ({ params }) => problem.work(params).bytes > MOST_REPLAYED_BYTES,
  );
  const others = request.variants?.filter((variant) => !isPlainKernel({ ...request, variant }));
  return isLarge && others?.some((variant) => variant.startsWith('cpu-'))
    ? { ...request, variants: others }
    : request;
}

export async function hasItsOutcome(lab, { name, request }) {
  const tried = lab.device === 'gpu' ? request : withoutLongReplays(request);
  const { runs } = await lab.snapshot(tried, { untimed: true, budgetSeconds: 20 });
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
