/** A kernel's exported program is checked as anyone's is, and so runs without a GPU. */
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { testCli } from '../support/cli';
import { sharedLab } from '../support/cpu-lab';
import { whyNoClang } from '../support/kernels';
import { describeUnless } from '../support/needs';
import { SAXPY } from '../support/own-problems';

describeUnless(await whyNoClang(sharedLab()), "an exported program prints its run's answer", () => {
  it.each([
    [
      'with a set-up, beyond one launch',
      'fill',
      'naive',
      '--rows 66000 --cols 2 --block 2x1 --value -1',
    ],
    ['with constant memory', 'stencil', 'constant', '--size 20'],
    ['with a tally, and no bounds check', 'pi', 'naive', '--samples 1000 --guard off'],
    ["of a teacher's problem", path.resolve(SAXPY), 'reference', '--set n=300'],
    ['of a tuned kernel, with working memory', 'scan', 'tuned', '--size 9000'],
  ])('%s', async (_, problem, variant, flags) => {
    const cli = testCli();
    // A tuned kernel itself runs only on a GPU, so a baseline gives the answer.
    const variants = variant === 'tuned' ? 'cpu-naive,tuned --budget 0.1' : variant;
    await cli.run(`run --variant ${variants} --device cpu --out run.warpscope ${flags}`, problem);
    await cli.run(`export run.warpscope --format cu --variant ${variant} --out program.cu`);
    const [{ result }] = JSON.parse(readFileSync(path.join(cli.cwd, 'run.warpscope'), 'utf8')).runs;
    const [{ status, program }] = (await cli.json('check program.cu --device cpu')).runs;

    const keys = problem === 'pi' ? ['hits', 'drawn'] : ['unwritten', 'checksum'];
    const printed = (key) => Number(new RegExp(`^${key} (.+)$`, 'm').exec(program.stdout)[1]);
    expect([status, ...keys.map(printed)]).toEqual([
      'ok',
      ...keys.map((key) => expect.closeTo(result[key], 8)),
    ]);
  });
});
