import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { testCli } from '../support/cli';
import { sharedLab } from '../support/cpu-lab';
import { snapshotAt } from '../support/fixtures';
import { whyNoClang, WITHOUT_NVRTC } from '../support/kernels';
import { describeUnless } from '../support/needs';

async function withNewProblem() {
  const cli = testCli({ env: WITHOUT_NVRTC });
  expect((await cli.run('problem new lab')).status).toBe(0);
  const file = (name) => path.join(cli.cwd, name);
  const change = (name, from, to) =>
    writeFileSync(file(`lab/${name}`), readFileSync(file(`lab/${name}`), 'utf8').replace(from, to));
  return { cli, file, change };
}

describeUnless(await whyNoClang(sharedLab()), 'a new problem', () => {
  it('passes its test, and is never written over', async () => {
    const { cli, change } = await withNewProblem();
    expect(await cli.run('problem test lab')).toMatchObject({
      status: 0,
      stdout: expect.not.stringMatching(/[✗!]/),
    });
    change('starter.cu', '// Find', '// Mine');
    expect(await cli.run('problem new lab')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('already has'),
    });
    expect((await cli.run('template lab')).stdout).toContain('// Mine');
  });

  it.each([
    [
      'reference.cu',
      'if (i < n) ',
      '',
      /reference.cu is not ok on cases 2, 3, 4 and 5.*on line 4/s,
    ],
    [
      'reference.cu',
      '];\n',
      '];\n  output[0] = input[n - 1] + i;\n',
      /reference.cu is not ok.*data-race/s,
    ],
    ['starter.cu', '// Find', 'Find', /starter.cu does not compile.*Line 2/s],
    [
      'starter.cu',
      '// Find',
      'for (int i = threadIdx.x + blockIdx.x * 256; i < n; i = n) output[i] = input[n - 1 - i]; //',
      /already passes/,
    ],
    [
      'lessons/from-the-end/start.cu',
      'n - i',
      'i',
      /start.cu fails with wrong-cells, and not with out-of-bounds/,
    ],
    [
      'lessons/from-the-end/solution.cu',
      'n - 1 - i',
      'i',
      /from-the-end: solution.cu does not pass/,
    ],
  ])('fails its test when %s has a mistake', async (name, from, to, message) => {
    const { cli, change } = await withNewProblem();
    change(name, from, to);
    expect(await cli.run('problem test lab')).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(message),
    });
  });

  it('travels in snapshots and presets, without its hidden cases, and waits to be trusted', async () => {
    const { cli, file } = await withNewProblem();
    const ran = await cli.run(
      'run ./lab --device cpu --kernel lab/starter.cu --set n=9 --out a.warpscope --save-preset nine',
    );
    expect(ran).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('9 cells were never written'),
    });
    rmSync(file('lab'), { recursive: true });

    const text = readFileSync(file('a.warpscope'), 'utf8');
    expect([text.match(/"arguments"/g).length, text.includes('4099')]).toEqual([1, false]);
    expect(snapshotAt(file('a.warpscope')).runs.map(({ problem }) => problem.name)).toEqual([
      'lab',
      'lab',
    ]);
    expect((await cli.run('export a.warpscope --out a.html')).status).toBe(0);
    expect((await cli.run('export a.warpscope --format command --out again.txt')).status).toBe(0);
    expect(readFileSync(file('again.txt'), 'utf8')).toContain('warpscope run ./lab --set n=9');
    expect(await cli.run('run --preset nine --device cpu')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('--trust-kernel'),
    });
    const { runs } = await cli.json('run --preset nine --device cpu --trust-kernel');
    expect(runs.map(({ status }) => status)).toEqual(['wrong', 'ok']);
  });

  it('names the flag, the parameter or the folder that is wrong', async () => {
    const { cli } = await withNewProblem();
    for (const [words, message] of [
      ['run lab --set m=1', /^--set: "m" is not a parameter of lab. Choose n,/],
      ['run lab --set n=0', /^--set n: "0" is not between 1/],
      ['run lab --set n', /^--set: "n" should be a name and its value/],
      ['run ./nowhere', /Could not read .\/nowhere: there is no such file/],
      ['run .', /Could not read problem.json/],
    ])
      expect(await cli.run(words)).toMatchObject({
        status: 2,
        stderr: expect.stringMatching(message),
      });
  });
});
