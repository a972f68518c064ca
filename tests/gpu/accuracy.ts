/** `tensor` is a general FP32 multiply. */
import assert from 'node:assert/strict';
import { after, it } from 'node:test';
import { allRight } from '../support/cases';
import { TEST_ADDON, testLab } from '../support/lab';
import { withTensorCores } from './requirements';

export function accuracy(lab) {
  const graded = testLab('gpu', { WARPSCOPE_ADDON: TEST_ADDON });
  after(() => graded.stop());
  const itHolds = (name, body) => it(name, withTensorCores(lab, body));

  for (const range of [
    '0,1',
    '-1,1',
    '-3,-1',
    '0.999,1',
    '-1e-17,1e-17',
    '1e-24,1e-20',
    '1e-44,1e-40',
    '-1e17,3e17',
  ]) {
    itHolds(`over ${range} its error is no larger than that of a plain FP32 sum`, async () => {
      const runs = allRight(
        await lab.check('matmul', { m: 515, n: 390, k: 2049, range }, ['tiled', 'mma', 'tensor']),
      );
      const [plain, ...split] = runs.map(({ result }) => result.relativeError);
      assert.equal(split.length, 2);
      for (const error of split) assert.ok(error <= plain, `${error} against ${plain}`);
    });
  }

  itHolds('it is right in every cell for the shortest sums', async () => {
    for (const k of [1, 2, 3, 17, 65])
      allRight(
        await lab.check('matmul', { m: 1500, n: 1500, k, range: '-0.3,0.7' }, ['mma', 'tensor']),
      );
  });

  itHolds('rows and columns that differ by 2¹⁰⁰ change no bit of the answer', async () => {
    const runs = allRight(
      await graded.check('matmul', { m: 333, n: 444, k: 555, range: '-1,1' }, [
        'mma',
        'test-graded-mma',
        'tensor',
        'test-graded-tensor',
      ]),
    );
    assert.deepEqual([runs[1].result, runs[3].result], [runs[0].result, runs[2].result]);
  });
}
