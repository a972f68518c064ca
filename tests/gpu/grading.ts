/** Marks on a real card: they are those of a replay, and a case may ask for speed. */
import assert from 'node:assert/strict';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { it } from 'node:test';
import { testCli } from '../support/cli';
import { CLASS } from '../support/made-up-class';

/** None of these needs a replay beside the card to be found out. */
const STUDENTS = ['Zoë Tiled', 'Square', 'Idle', 'Crashing', 'Endless', 'Plain'];
const saxpyWith = (loop) => `__global__ void saxpy(const float* x, float* y, float alpha, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  ${loop} y[i] = alpha * x[i] + y[i];
}`;

export function grading() {
  it('a class gets its marks, also after a crash and an endless kernel', async () => {
    const cli = testCli();
    const students = STUDENTS.map((name) => CLASS.find(({ student }) => student === name));
    students.forEach(({ source }, index) =>
      writeFileSync(path.join(cli.cwd, `${index}.cu`), source),
    );
    const { ranOn, submissions } = await cli.json('grade matmul . --device gpu --budget 2');
    assert.equal(ranOn, 'gpu');
    assert.deepEqual(
      submissions.map(({ cases }) => cases.map(({ score }) => score).join('')),
      students.map(({ marks }) => marks),
    );
  });

  it("a case that asks for half of the reference's speed is lost by one block", async () => {
    const cli = testCli();
    const write = (name, text) => writeFileSync(path.join(cli.cwd, name), text);
    cpSync('tests/problems/saxpy', path.join(cli.cwd, 'p'), { recursive: true });
    const definition = JSON.parse(readFileSync('tests/problems/saxpy/problem.json', 'utf8'));
    const cases = [{ params: { n: 2 ** 22 }, speed: { variant: 'reference', share: 0.5 } }];
    write('p/problem.json', JSON.stringify({ ...definition, cases }));
    write('fast.cu', saxpyWith('if (const int i = t; i < n)'));
    write('slow.cu', saxpyWith('if (t < 256) for (int i = t; i < n; i += 256)'));
    const [fast, slow] = (await cli.json('grade ./p fast.cu slow.cu --device gpu')).submissions;
    assert.deepEqual([fast.score, slow.score, slow.cases[0].status], [1, 0, 'ok']);
    assert.equal(slow.cases[0].findings.at(-1).code, 'too-slow');
  });
}
