/** As much of a program's real run as takes no card: nvcc builds it, and it starts. */
import { expect, it, vi } from 'vitest';
import { solutionProgram } from '#common/compiling/programs/solution-program';
import { problemOf } from '#common/model/problems/catalogue';
import { runWithout } from '#common/model/program-run';
import { buildForGpu, withRunOnGpu } from '../../electron/engine/programs/on-gpu';
import { addSolution, jobFor, programOf } from '../support/checking-programs';
import { describeUnless } from '../support/needs';
import { isInstalled } from '../support/programs';

// The packed headers lie beside the engine's bundle, and this test runs its source.
vi.mock('node:fs', async (original) => {
  const fs = await original();
  const inApp = (file) =>
    String(file).replace(/.*\/engine\/programs(?=\/[\w-]+\.json$)/, 'out/app');
  return { ...fs, readFileSync: (file, ...rest) => fs.readFileSync(inApp(file), ...rest) };
});

const card = { gpu: { major: 8, minor: 0 }, ordinal: 0 };
const { signal } = new AbortController();

describeUnless(isInstalled('nvcc') ? undefined : 'nvcc is not on the PATH.', 'nvcc', () => {
  it('builds a program with the timer of its kernels, and its failure there counts', async () => {
    const source = `extern "C" int cuptiGetVersion(unsigned*);
      __global__ void k() {}
      int main(int, char** argv) { unsigned version; k << <1, 1>> > (); printf("%s %d", argv[1], PICK(cuptiGetVersion(&version), 5)); return 3; }`;
    const job = jobFor(
      { device: 'gpu' },
      programOf(source, { args: ['given'], defines: ['PICK(a,b)=a'] }),
    );
    const run = await withRunOnGpu(runWithout('ok', []), job, card, signal);
    expect(run.program.onGpu, JSON.stringify(run.findings)).toMatchObject({
      stdout: 'given 0',
      exitCode: 3,
    });
    expect([run.status, run.findings[0].code]).toEqual(['failed', 'failed-on-gpu']);
  });

  it('builds a solve with its main', async () => {
    const program = solutionProgram([], problemOf({ experiment: 'add' }), addSolution(), {
      type: 'float32',
    });
    expect(await buildForGpu({ program, options: {} }, card.gpu, signal, false)).toBeInstanceOf(
      Uint8Array,
    );
  });
});
