/** The compiler's processes: what they can see, how much they may take, and whose cancel ends them. */
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { CompilerProcesses } from '../../electron/engine/compiling/processes';
import { sharedLab } from '../support/cpu-lab';
import { compileOwn, fillThat, whyNoNvrtc, template, WITHOUT_CLANG } from '../support/kernels';
import { APP, scratch } from '../support/lab';
import { describeUnless } from '../support/needs';
import { processesOf } from '../support/processes';

const lab = sharedLab(WITHOUT_CLANG);
const compile = (source, context) => compileOwn(lab, 'fill', source, {}, context);
const withFill = (start) => `${start}\n${template('fill')}`;

const endless = (depth) =>
  withFill(`template <int N, class T> struct Left; template <int N, class T> struct Right;
template <int N, class T> struct Both {
  static const int n = Both<N - 1, Left<N, T>>::n + Both<N - 1, Right<N, T>>::n;
};
template <class T> struct Both<0, T> { static const int n = 1; };
constexpr int leaves = Both<${depth}, int>::n;`);

describeUnless(await whyNoNvrtc(lab), 'the compiler', () => {
  it('can read no file, however it is named', async () => {
    const file = path.join(scratch(), 'private.h');
    writeFileSync(file, '#error the private words\n');
    const upwards = `${'../'.repeat(12)}${file.slice(1)}`;
    for (const start of [
      `#include "${file}"`,
      `#include <${upwards}>`,
      `#include "cuda/${upwards}"`,
      `#define NAME "${file}"\n#include NAME`,
      `#inc\\\nlude "${file}"`,
      `%:include "${file}"`,
      `#/**/include_next "${file}"`,
    ]) {
      const { diagnostics, compiled } = await compile(withFill(start));
      expect(compiled).toBeUndefined();
      expect(diagnostics.at(-1).message).toMatch(/only include headers of the CUDA toolkit/);
      expect(JSON.stringify(diagnostics)).not.toMatch(/private words/);
    }
    const asking = withFill(`#if __has_include("${file}")\n#error seen\n#endif`);
    expect((await compile(asking)).diagnostics).toEqual([]);
  });

  it('takes no comment, string or dead line for an include', async () => {
    const source = `// Exercise #3 "tiles"\n// # lines of A\n/* #include "/x" */\n#if 0\n#include "../x.h"\n#endif\n${fillThat('printf("#1 #line 2");')}`;
    expect(await compile(source)).toMatchObject({ diagnostics: [], compiled: {} });
  });

  it.each([
    ['cooperative_groups.h', 'value += cooperative_groups::this_thread_block().size();'],
    [
      'cooperative_groups/reduce.h',
      'namespace cg = cooperative_groups; value = cg::reduce(cg::tiled_partition<32>(cg::this_thread_block()), value, cg::plus<int>());',
    ],
    [
      'mma.h',
      'nvcuda::wmma::fragment<nvcuda::wmma::accumulator, 16, 16, 16, float> f; fill_fragment(f, 1.f); value += f.x[0];',
    ],
    ['curand_kernel.h', 'curandState s; curand_init(1, row, 0, &s); value += curand(&s);'],
    ['cuda_fp16.h', 'value += __half2int_rn(__int2half_rn(row));'],
  ])('has <%s>', async (header, statement) => {
    const { diagnostics, compiled } = await compile(`#include <${header}>\n${fillThat(statement)}`);
    expect([diagnostics, compiled.registers > 0]).toEqual([[], true]);
  });

  it.each([
    [{ ms: 600_000, bytes: 200 * 2 ** 20 }, /stopped when it had taken 200 MiB/],
    [{ ms: 1000, bytes: 2 ** 33 }, /stopped after 1 s/],
  ])('is stopped at its limits of %j, and works on', async (limits, message) => {
    const processes = new CompilerProcesses(path.join(APP, 'compiler.cjs'), limits);
    onTestFinished(() => processes.release());
    const run = (source) =>
      processes.compile(
        { name: 'a.cu', source, headers: {}, options: [] },
        new AbortController().signal,
      );
    await expect(run(endless(40))).rejects.toThrow(message);
    expect((await run('__global__ void idle() {}')).ptx).toContain('idle');
  });

  it('works for others while one source takes for ever, and ends with its last caller', async () => {
    await compile(template('fill'));
    const idle = processesOf(lab.home).length;
    const [first, second] = [new AbortController(), new AbortController()];
    const [one, two] = [first, second].map(({ signal }) =>
      compile(endless(41), { signal }).then(
        () => 'answered',
        () => 'cancelled',
      ),
    );
    expect((await compile(fillThat('value += 0;'))).compiled).toBeDefined();
    first.abort();
    expect(await one).toBe('cancelled');
    expect(processesOf(lab.home)).toHaveLength(idle + 1);
    second.abort();
    expect(await two).toBe('cancelled');
    await expect.poll(() => processesOf(lab.home)).toHaveLength(idle);
  });

  it('is not ended by the cancel of a run beside it', async () => {
    const stop = new AbortController();
    const request = { experiment: 'fill', variants: ['custom'], kernel: { source: endless(42) } };
    const running = lab.snapshot(request, { trustKernel: true }, { signal: stop.signal });
    await compile(fillThat('value += 1 - 1;'));
    const compiling = compile(`#include <curand_kernel.h>\n${template('fill')}`);
    stop.abort();
    expect((await running).runs.map(({ status }) => status)).toEqual(['cancelled']);
    expect((await compiling).compiled).toBeDefined();
  });
});
