/** A user's kernel on a real card, with and without a replay beside it. */
import assert from 'node:assert/strict';
import { after, it } from 'node:test';
import { whyNoClang, runOwn, template } from '../support/kernels';
import { codes, testLab } from '../support/lab';
import { errorsIn, findingIn, kernelCase, replayed } from '../support/replays';

/** `lab` has no clang, so that the suite shows what the card alone can tell. */
export function hazards(lab) {
  it('without clang, a run is timed and says that hazards were not looked for', async () => {
    const [run] = await runOwn(lab, 'fill', template('fill'));
    assert.ok(run.timing.kernelMs.median > 0);
    assert.match(findingIn(run, 'no-clang').message, /hazards were not looked for/);
  });

  it('an allowed change to an input is timed, and spoils no other run', async () => {
    const request = { params: { size: 300 }, variants: ['naive', 'custom', 'tuned'] };
    const source = kernelCase('changes-its-input.cu');
    const runs = await runOwn(lab, 'add', source, request, { allow: ['input-modified'] });
    for (const run of runs) assert.ok(run.timing, JSON.stringify(run.findings));
    assert.equal(codes(runs[1]).filter((code) => code === 'input-modified').length, 1);
  });

  const withClang = testLab('gpu');
  after(() => withClang.stop());
  it('with clang, a race and a crash get their lines', async (test) => {
    const whySkipped = await whyNoClang(withClang);
    if (whySkipped) return test.skip(whySkipped);
    const racy = await replayed(withClang, 'matmul', kernelCase('second-barrier.cu'), {
      size: 256,
    });
    assert.deepEqual([racy.status, errorsIn(racy)[0]], ['wrong', 'data-race']);
    const params = { type: 'float32', rows: 64, cols: 130 };
    const crashed = await replayed(withClang, 'add', kernelCase('misaligned-float4.cu'), params);
    assert.deepEqual(
      [errorsIn(crashed), crashed.findings[0].lines[0]],
      [['misaligned-access', 'cuda-error'], 12],
    );
  });
}
