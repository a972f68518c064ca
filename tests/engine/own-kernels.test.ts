/** The real NVRTC, without a GPU. Running what it makes is for the GPU suite. */
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { snapshotFrom } from '#common/files/snapshot';
import { testCli } from '../support/cli';
import { ownLab, sharedLab } from '../support/cpu-lab';
import {
  compileOwn,
  edited,
  fillThat,
  whyNoNvrtc,
  runOwn,
  template,
  tiled,
  WITH_KERNELS,
  WITHOUT_CLANG,
  WITHOUT_NVRTC,
} from '../support/kernels';
import { codes } from '../support/lab';
import { describeUnless } from '../support/needs';

const lab = sharedLab(WITHOUT_CLANG);
const compile = (experiment, source, params = {}, trustKernel = true) =>
  compileOwn(lab, experiment, source, { params, trustKernel });

describeUnless(await whyNoNvrtc(lab), 'a kernel of your own', () => {
  it.each(WITH_KERNELS)(
    'compiles from the template of %s without a warning',
    async (experiment) => {
      const { diagnostics, compiled } = await compile(experiment, template(experiment));
      expect([diagnostics, compiled.registers > 0, compiled.spilledBytes]).toEqual([[], true, 0]);
      expect(compiled.ptx).toContain(`.entry ${compiled.entry}(`);
    },
  );

  it("has add's cells in the type that was chosen", async () => {
    const adds = async (type) =>
      (await compile('add', template('add'), { type })).compiled.ptx.includes('add.f32');
    expect([await adds('int32'), await adds('float32')]).toEqual([false, true]);
  });

  it('has its errors and warnings on their lines and columns', async () => {
    const { diagnostics, compiled } = await compile(
      'fill',
      fillThat('int spare;\n\tvalue = "é"[0] + missing;'),
    );
    expect([diagnostics, compiled]).toEqual([
      [
        { severity: 'error', line: 9, column: 19, message: 'identifier "missing" is undefined' },
        {
          severity: 'warning',
          line: 8,
          column: 7,
          message: expect.stringMatching(/"spare" was declared but never/),
        },
      ],
      undefined,
    ]);
  });

  it.each([
    ['int* grid', 'float* grid', 3, /must be declared as __global__ void fill\(int\* grid/],
    ['void fill', 'void mine', 3, /must be declared as/],
    ['__global__ ', '', 3, /must be declared as/],
    ['= value;\n}', '= value;', expect.any(Number), /expected/],
    ['// Write', '#include <vector>\n//', 1, /Only device code can be compiled here/],
    ['// Write', '#include "../secret.h"\n//', 1, /only include headers of the CUDA toolkit/],
    ['// Write', '#define BLOCK_X (4 - 4)\n//', undefined, /BLOCK_X is 0/],
    [
      '  grid[',
      '__shared__ volatile int big[99999]; big[col] = 1; grid[',
      undefined,
      /too much shared/,
    ],
  ])('is told what is wrong with %j as %j', async (from, to, line, message) => {
    const { diagnostics, compiled } = await compile('fill', edited(template('fill'), from, to));
    const error = diagnostics.find(({ severity }) => severity === 'error');
    expect([error.message, error.line, compiled]).toEqual([
      expect.stringMatching(message),
      line,
      undefined,
    ]);
  });

  it('may have the usual includes, helpers, restricted pointers and a C name', async () => {
    const source = `#include <cuda_runtime.h>\n#include <cstdint>\n#include <stdio.h>\nint twice(uint32_t x) { return 2 * x; }\n${edited(template('fill'), '__global__ void fill(int*', 'extern "C" __global__ void fill(int* __restrict__')}`;
    expect(await compile('fill', source)).toMatchObject({
      diagnostics: [],
      compiled: { entry: 'fill' },
    });
  });

  it.each([
    'constexpr int BLOCK_X = 16, BLOCK_Y = 8;',
    'constexpr\tint\tBLOCK_X{16};\ninline constexpr auto BLOCK_Y = BLOCK_X / 2;',
    'const unsigned BLOCK_X = 0x10; static const int BLOCK_Y(8);',
    'enum { BLOCK_X = 16,\n BLOCK_Y = 8 };',
    'namespace { constexpr int BLOCK_X = 16; }\nnamespace my { const int BLOCK_Y = 8; } using namespace my;',
    '#if 0\n#define BLOCK_X 4\nconstexpr int ITEMS_X = 2;\n#else\n#define BLOCK_X (4 * 4)\n#endif\n#define \\\n BLOCK_Y 8',
  ])('is launched as %j says', async (start) => {
    const { diagnostics, compiled } = await compile('fill', `${start}\n${template('fill')}`);
    expect([diagnostics, compiled.launch]).toEqual([[], { BLOCK_X: 16, BLOCK_Y: 8 }]);
  });

  it('is warned of a launch constant that sets nothing', async () => {
    const source = `int BLOCK_Y = 8;\n${fillThat('constexpr int BLOCK_X = 1; value *= BLOCK_X;')}`;
    const { diagnostics, compiled } = await compile('fill', source);
    expect([compiled.launch, ...diagnostics]).toEqual([
      {},
      {
        severity: 'warning',
        line: 9,
        message: expect.stringMatching(/BLOCK_X .* between braces/),
      },
      { severity: 'warning', line: 1, message: expect.stringMatching(/BLOCK_Y .* no constant/) },
    ]);
  });

  it("is known to throw pi's darts only if it really does", async () => {
    const own = edited(template('pi'), '= dart(seed, i);', '{i * 1e-6f, 0};  // not dart(seed, i)');
    const uses = async (source) => (await compile('pi', source)).compiled.usesRandomStream;
    expect([await uses(template('pi')), await uses(own)]).toEqual([true, false]);
  });

  it('shows its shared memory and its spills', async () => {
    expect((await compile('matmul', tiled())).compiled).toMatchObject({
      sharedBytes: 2048,
      launch: { BLOCK_X: 16, BLOCK_Y: 16 },
    });
    const heavy = fillThat(
      'int held[99];\n#pragma unroll\nfor (int i = 0; i < 99; ++i) held[i] = ((volatile int*)grid)[i];\n#pragma unroll\nfor (int i = 99; i-- > 0;) ((volatile int*)grid)[i] = held[i];',
    );
    expect(
      (await compile('fill', edited(heavy, 'void fill', 'void __launch_bounds__(1024, 2) fill')))
        .compiled.spilledBytes,
    ).toBeGreaterThan(0);
  });

  it('is compiled for each value of a swept constant, which its launch follows', async () => {
    const request = {
      experiment: 'matmul',
      kernel: { source: `${tiled()}#define ITEMS_Y (2 * TILE)` },
      sweep: [{ name: 'TILE', values: [8, 32, 0] }],
    };
    const snapshot = await lab.snapshot(request, { trustKernel: true });
    expect(snapshot.runs.map(({ status, launch }) => [status, launch])).toEqual([
      ['unavailable', { block: [8, 8], grid: [128, 64] }],
      ['unavailable', { block: [32, 32], grid: [32, 16] }],
      ['failed', undefined],
    ]);
    expect(snapshotFrom(JSON.parse(JSON.stringify(snapshot)))).toEqual(snapshot);
  });

  it('from a file is compiled by no command until it is asked for', async () => {
    const cli = testCli();
    writeFileSync(path.join(cli.cwd, 'my.cu'), '#error it was compiled\r\n');
    expect(
      await cli.run('run fill --kernel my.cu --save-preset mine --out mine.warpscope'),
    ).toMatchObject({ status: 1, stdout: expect.stringMatching(/Line 1: .*it was compiled/) });
    expect(await cli.run('run --preset mine')).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(/carries a kernel.*--trust-kernel/),
    });
    expect((await cli.run('run --preset mine --trust-kernel')).stdout).toMatch(/it was compiled/);
    expect((await cli.run('export mine.warpscope --format kernel')).stdout).toBe(
      '#error it was compiled\n',
    );
    expect(
      (await runOwn(lab, 'fill', '#error', {}, { trustKernel: undefined })).map((run) => [
        run.status,
        ...codes(run),
      ]),
    ).toEqual([['skipped', 'untrusted-kernel']]);
    await expect(compile('fill', '#error', {}, false)).rejects.toThrow(/No kernel/);
  });
});

it('says how to get clang where there is no compiler', async () => {
  const bare = ownLab({ ...WITHOUT_CLANG, ...WITHOUT_NVRTC });
  const [run] = await runOwn(bare, 'fill', template('fill'));
  expect([run.status, run.findings[0].message]).toEqual([
    'unavailable',
    expect.stringMatching(/needs clang.*Install it/),
  ]);
});
