/** The real clang, with no toolkit: what it makes for the emulator, and what it may see and take. */
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { clangOrderFor } from '#common/compiling/clang-input';
import { orderFor } from '#common/compiling/compiler-input';
import { readRequest } from '#common/model/request';
import { Compiler } from '../../electron/engine/compiling/compiler';
import { findClang } from '../../electron/engine/compiling/find-clang';
import { CompilerProcesses } from '../../electron/engine/compiling/processes';
import { UNWATCHED } from '../../electron/host/lab';
import { ownLab, sharedLab } from '../support/cpu-lab';
import {
  compileOwn,
  edited,
  fillThat,
  whyNoClang,
  whyNoNvrtc,
  template,
  tiled,
  WITH_KERNELS,
  WITHOUT_CLANG,
  WITHOUT_NVRTC,
} from '../support/kernels';
import { APP, scratch } from '../support/lab';
import { describeUnless } from '../support/needs';
import { whyNoProc, processesOf } from '../support/processes';
import { builtInProblem } from '#common/model/problems/catalogue';

const lab = sharedLab(WITHOUT_NVRTC);
const withFill = (start) => `${start}\n${template('fill')}`;
const endless = `template <int N, class T> struct Left; template <int N, class T> struct Right;
template <int N, class T> struct Both {
  static const int n = Both<N - 1, Left<N, T>>::n + Both<N - 1, Right<N, T>>::n;
};
template <class T> struct Both<0, T> { static const int n = 1; };
constexpr int leaves = Both<40, int>::n;`;

function processesWith(limits = undefined) {
  const processes = new CompilerProcesses(path.join(APP, 'compiler.cjs'), limits);
  onTestFinished(() => processes.release());
  return processes;
}

/** The protocol leaves the emulator's PTX out, so this asks the engine's own compiler. */
async function replayable(experiment, source) {
  const files = await lab.lab.sources(undefined, UNWATCHED);
  const noNvrtc = { libraries: [{ name: 'nvrtc', loaded: false }] };
  const request = readRequest({ experiment, kernel: { source } });
  const built = await new Compiler(processesWith(), () => files, noNvrtc).compile(
    { request, options: { trustKernel: true } },
    { variant: 'custom', params: request.params },
    undefined,
    new AbortController().signal,
  );
  expect(built.diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  return built.replayable;
}

/** Each instruction that matches, after its line. */
function placed(ptx, pattern) {
  let line;
  return ptx.split('\n').flatMap((text) => {
    line = /\.loc\s+\d+ (\d+)/.exec(text)?.[1] ?? line;
    const [found] = pattern.exec(text) ?? [];
    return found ? [`${line} ${found}`] : [];
  });
}

describeUnless(await whyNoClang(lab), 'clang', () => {
  const compile = (source, context = {}) => compileOwn(lab, 'fill', source, {}, context);

  it.each(WITH_KERNELS)('compiles the template of %s without a warning', async (experiment) => {
    expect(await compileOwn(lab, experiment, template(experiment))).toMatchObject({
      diagnostics: [],
      compiled: { usesRandomStream: experiment === 'pi' },
    });
  });

  it('gives the launch, the shared memory and the names of a kernel', async () => {
    const { compiled } = await compileOwn(lab, 'matmul', `${tiled()}#define ITEMS_Y (2 * TILE)`);
    expect(compiled).toMatchObject({ sharedBytes: 2048, launch: { BLOCK_X: 16, ITEMS_Y: 32 } });

    const { parameters, symbols } = await replayable(
      'fill',
      `struct Pair { char tag; double value; };
      namespace my { __constant__ float table2[3] = {1, 2, 3}; }
      __global__ void fill(int* out, int, int width, int v) {
        __shared__ short tile[4][5]; extern __shared__ Pair pairs[];
        *out = tile[v][v] + pairs[v].tag + my::table2[width];
      }`,
    );
    expect(parameters).toEqual(['out', '', 'width', 'v']);
    expect(Object.values(symbols)).toEqual(
      expect.arrayContaining([
        { name: 'tile', elementBytes: 2, dimensions: [4, 5] },
        { name: 'pairs', elementBytes: 16, dimensions: [0] },
        { name: 'table2', elementBytes: 4, dimensions: [3] },
      ]),
    );
  });

  it('keeps each access, barrier and call as it is written, on its line', async () => {
    const { ptx } = await replayable(
      'pi',
      `__device__ __forceinline__ int twice(int x) { return 2 * x; }
      __global__ void pi(uint64_t seed, int64_t samples, unsigned long long* hits) {
        __shared__ __align__(16) int never[4];
        never[0] = never[1] = 1;
        *(float4*)hits = *(float4*)(hits + 2);
        if (samples > 5) { *hits = 1; __syncthreads(); }
        else { *hits = 2; __syncthreads(); }
        *(volatile float*)hits = dart(seed, samples).x;
        float sum;
        atomicAdd(hits, twice(sum + 1));
      }`,
    );
    const pattern =
      /(ld|st)(\.volatile)?\.(global|shared)(\.v\d)?|bar\.sync|atom|call\.|unwritten_sum/;
    expect(placed(ptx, pattern).sort()).toEqual([
      '10 atom',
      '10 call.',
      '10 unwritten_sum',
      '4 st.shared',
      '4 st.shared',
      '5 ld.global.v4',
      '5 st.global.v4',
      '6 bar.sync',
      '6 st.global',
      '7 bar.sync',
      '7 st.global',
      '8 st.volatile.global',
    ]);
    expect(ptx.match(/\.file.*/g)).toEqual([expect.stringMatching(/ "kernel.cu"$/)]);
  });

  it('keeps a function that calls itself from becoming a loop', async () => {
    const source = `int deeper(int x) { return deeper(x + 1); }\n${fillThat('value = deeper(value);')}`;
    expect(placed((await replayable('fill', source)).ptx, /call\./)).toContain('1 call.');
  });

  it('knows which arrays an optimising compiler would leave in local memory', async () => {
    const { localMemoryLines } = await replayable(
      'fill',
      `__device__ void twice(int (&cells)[8]) { for (int& cell : cells) cell *= 2; }
      __global__ void fill(int* grid, int rows, int cols, int value) {
        int unrolled[8], indexed[64];
        for (int i = 0; i < 8; ++i) unrolled[i] = grid[i];
        for (int i = 0; i < rows; ++i) indexed[i] = grid[i] + 1;
        twice(unrolled);
        printf("%d", unrolled[3]);
        *grid = indexed[cols];
      }`,
    );
    expect(localMemoryLines).toEqual([5, 8]);
  });

  it.each([
    [fillThat('\tvalue = "é"[0] + missing;'), /undeclared identifier 'missing'/, 8, 21],
    [fillThat('__syncthread();'), /__syncthread/, 8, 3],
    [edited(template('fill'), 'int* grid', 'float* grid'), /must be declared as/, 3],
    [edited(template('fill'), '__global__ ', ''), /must be declared as/, 3],
    [edited(template('fill'), '= value;\n}', '= value;'), /expected '}'/, 8],
    [withFill('#include "mine.h"'), /only include headers of the CUDA toolkit/, 1, 10],
    [fillThat('__shared__ int big[99999]; big[col] = 1;'), /too much shared/],
  ])(
    'says what is wrong, and where (%#)',
    async (source, message, line = undefined, column = undefined) => {
      const { diagnostics, compiled } = await compile(source);
      expect([diagnostics[0], compiled]).toEqual([
        { severity: 'error', message: expect.stringMatching(message), line, column },
        undefined,
      ]);
    },
  );

  it('warns of a launch constant that sets nothing', async () => {
    const source = `int BLOCK_Y = 8;\n${fillThat('constexpr int BLOCK_X = 1; value *= BLOCK_X;')}`;
    expect((await compile(source)).diagnostics).toMatchObject([
      { line: 9, message: expect.stringMatching(/BLOCK_X .* between braces/) },
      { line: 1, message: expect.stringMatching(/BLOCK_Y .* no constant/) },
    ]);
  });

  it.each([
    [withFill('\n#include <mma.h>'), /<mma.h>/, 2],
    [withFill('#include <cub/block/block_reduce.cuh>'), /<cub\/block\/block_reduce.cuh>/, 1],
    [fillThat('value = __vadd4(value, 0);'), /__vadd4/, 8],
    [
      `#include <cooperative_groups.h>\nusing namespace cooperative_groups;\n${fillThat('tiled_partition<64>(this_thread_block());')}`,
      /tiles of more than 32/,
      10,
    ],
  ])('does not blame the user for what our headers lack (%#)', async (source, reason, line) => {
    expect(await compile(source)).toMatchObject({
      diagnostics: [],
      noReplay: { code: 'unsupported', reason: expect.stringMatching(reason), line },
    });
  });

  it.each([
    ['a standard header', '#include <algorithm>', ''],
    ['a launcher', '', 'void launch(int* grid) { cudaFree(grid); }'],
    [
      'a main',
      '#include <bits/stdc++.h>\n#include <cuda.h>\n#include <cuda_fp16.h>\n#define BLOCK_X 64',
      '__global__ void other() {}\nint main() { try { other<<<1, 1>>>(); } catch (...) { std::cout << 1; } }',
    ],
  ])('takes a kernel with %s around it', async (_, before, after) => {
    const { diagnostics, compiled } = await compile(`${withFill(before)}\n${after}`);
    expect(diagnostics).toEqual([]);
    expect(compiled.launch.BLOCK_X).toBe(before.includes('BLOCK_X') ? 64 : undefined);
  });

  it.each(['add', 'histogram', 'matmul', 'pi', 'reduce'])(
    "takes %s's starter with a standard header",
    (name) => replayable(name, `#include <vector>\n${template(name)}`),
  );

  it("tells a program's own errors, and that its launch does not count", async () => {
    const program = (body) => `#include <iostream>\nint main() { ${body} }\n${template('fill')}`;
    expect((await compile(program('std::cout << 1'))).diagnostics).toMatchObject([
      { severity: 'error', line: 2, message: expect.stringMatching(/expected ';'/) },
    ]);
    expect((await compile(program(''))).diagnostics).toMatchObject([
      { severity: 'warning', line: 2, message: expect.stringMatching(/main is not run/) },
    ]);
  });

  it.each([
    ['// Nothing yet\n', /The file is empty/],
    ['__global__ void fill(int* grid);', /has no body/],
  ])('says what %j lacks', async (source, message) => {
    expect((await compile(source)).diagnostics[0].message).toMatch(message);
  });

  it.each(['', '#include <iostream>\n'])(
    'can read no file after %j, however it is named',
    async (first) => {
      const file = path.join(scratch(), 'private.h');
      writeFileSync(file, '#error the private words\n');
      for (const start of [
        `#include "${file}"`,
        `#include <${'../'.repeat(12)}${file.slice(1)}>`,
        `#define NAME "${file}"\n#include NAME`,
        `#include "overlay.yaml"`,
      ])
        expect((await compile(withFill(first + start))).diagnostics).toMatchObject([
          { message: expect.stringMatching(/only include headers of the CUDA toolkit/) },
        ]);
      const asking = withFill(`${first}#if __has_include("${file}")\n#error seen\n#endif`);
      expect((await compile(asking)).diagnostics).toEqual([]);
    },
  );

  it.each([
    [{ ms: 600_000, bytes: 200 * 2 ** 20 }, /stopped when it had taken 200 MiB/],
    [{ ms: 1000, bytes: 2 ** 33 }, /stopped after 1 s/],
  ])('is stopped at its limits of %j', async (limits, message) => {
    const { program } = await findClang(process.env);
    const order = clangOrderFor(
      orderFor([], builtInProblem('fill'), endless, {}, 'sm_80'),
      program,
    );
    await expect(
      processesWith(limits).compile(order, new AbortController().signal),
    ).rejects.toThrow(message);
  });

  describeUnless(whyNoProc, 'after a cancel', () => {
    it('leaves no process and no file', async () => {
      const temporary = scratch();
      const own = ownLab({ ...WITHOUT_NVRTC, TMPDIR: temporary });
      const stop = new AbortController();
      const compiling = compileOwn(own, 'fill', withFill(endless), {}, { signal: stop.signal });
      const clangs = () => processesOf(own.home, /-emit-llvm/);
      await expect.poll(clangs).toHaveLength(1);
      stop.abort();
      await expect(compiling).rejects.toThrow();
      await expect.poll(() => [clangs(), readdirSync(temporary)]).toEqual([[], []]);
    });
  });
});

const both = sharedLab();
describeUnless((await whyNoClang(both)) ?? (await whyNoNvrtc(both)), 'clang beside NVRTC', () => {
  it('decides without a GPU, while NVRTC gives the registers', async () => {
    const compile = (source) => compileOwn(both, 'fill', source);
    expect((await compile(template('fill'))).compiled.registers).toBeGreaterThan(0);
    expect((await compile(fillThat('missing();'))).diagnostics[0].message).toMatch(/undeclared/);
    expect(await compile(`int offset;\n${fillThat('value += offset;')}`)).toMatchObject({
      compiled: {},
      noReplay: { code: 'unsupported', line: 9 },
    });
  });
});

describe('finding clang', () => {
  it('takes only the one that the user names', async () => {
    expect(await findClang({ ...process.env, ...WITHOUT_CLANG })).toBeUndefined();
  });

  it.skipIf(process.platform === 'win32')('passes over one without a PTX target', async () => {
    const folder = scratch();
    const script = `#!/bin/sh\ntouch "$0.asked"\necho 'error: unknown target triple' >&2\nexit 1\n`;
    writeFileSync(path.join(folder, 'clang'), script, { mode: 0o755 });
    const found = await findClang({ PATH: folder });
    expect(existsSync(path.join(folder, 'clang.asked'))).toBe(true);
    expect(found?.program ?? '').not.toContain(folder);
  });
});
