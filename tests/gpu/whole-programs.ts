/** Checked programs and `solve`, built by nvcc and run for real. */
import assert from 'node:assert/strict';
import { after, it } from 'node:test';
import {
  addSolution,
  checked,
  programCases,
  programOf,
  programText,
} from '../support/checking-programs';
import { testLab } from '../support/lab';
import { isInstalled } from '../support/programs';
import { replayed } from '../support/replays';

const THRUST = `#include <thrust/device_vector.h>
#include <thrust/reduce.h>
int main() {
  thrust::device_vector<int> ones(1000, 1);
  printf("%d", thrust::reduce(ones.begin(), ones.end()));
}`;

export function wholePrograms() {
  const lab = testLab('gpu');
  after(() => lab.stop());
  const needs = { skip: !isInstalled('nvcc') && 'nvcc is not on the PATH.' };

  for (const { file, prints } of programCases().filter(({ status }) => status === 'ok')) {
    it(`${file} prints the same on the card, and each kernel has a time`, needs, async (test) => {
      if (!(await lab.describe()).clang) return test.skip('clang was not found.');
      const { status, findings, program } = await checked(lab, programOf(programText(file)));
      assert.equal(status, 'ok', JSON.stringify(findings));
      assert.deepEqual(
        [program.stdout, program.onGpu.stdout],
        [programText(prints), programText(prints)],
      );
      assert.ok(
        program.launches.every(({ gpuMs, line }) => gpuMs > 0 && line),
        JSON.stringify(program.launches),
      );
    });
  }

  it(
    'a program that the emulator cannot run has its output and times from the card',
    needs,
    async () => {
      const { status, program } = await checked(lab, programOf(THRUST));
      assert.deepEqual([status, program.onGpu.stdout], ['ok', '1000']);
      assert.ok(program.launches.length > 0 && program.launches.every(({ gpuMs }) => gpuMs > 0));
    },
  );

  it('solve is verified and timed, and a wrong one is not timed', needs, async () => {
    const right = await replayed(lab, 'add', addSolution(), { size: 1024 });
    assert.deepEqual([right.status, right.ranOn], ['ok', 'gpu'], JSON.stringify(right.findings));
    assert.ok(right.timing.kernelMs.median < right.timing.endToEndMs.median);
    const wrong = await replayed(lab, 'add', addSolution('copy<<<1, 256>>>(sums, c, n);'), {
      size: 1024,
    });
    assert.deepEqual([wrong.status, wrong.timing], ['wrong', undefined]);
  });
}
