/** What a program may be made of, what it is given, and what can be seen of it afterwards. */
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { CellState, unpackTile } from '#common/model/tile';
import { CUDA_ERRORS } from '#common/programs/device';
import { UNWATCHED } from '../../electron/host/lab';
import { checked, jobFor, programOf, whyNoPrograms } from '../support/checking-programs';
import { sharedLab } from '../support/cpu-lab';
import { codes, scratch } from '../support/lab';
import { describeUnless } from '../support/needs';
import { isInstalled } from '../support/programs';

const lab = sharedLab();
const whySkipped = await whyNoPrograms(lab);

const MATRIX = `
__global__ void number(float* cells, int cols) {
  const int row = blockIdx.y * blockDim.y + threadIdx.y, col = blockIdx.x * blockDim.x + threadIdx.x;
  if (row < 5) cells[row * cols + col] = 100 * row + col;
}
__global__ void negate(float* cells) { cells[threadIdx.x] = -cells[threadIdx.x]; }
int main() {
  float* matrix;
  cudaMalloc((void**)&matrix, 6 * 24 * sizeof(float));
  for (int i = 0; i < 3; ++i) number<<<dim3(3, 3), dim3(8, 2)>>>(matrix, 24);
  for (int i = 0; i < 3; ++i) negate<<<1, 24>>>(matrix);
  cudaFree(matrix);
}`;

it("has CUDA's codes for errors on both sides of the channel", () => {
  const header = readFileSync('native/emulator/runtime/include/warpscope_host/errors.h', 'utf8');
  for (const [name, code] of Object.entries(CUDA_ERRORS))
    expect(header).toContain(`(${name}, ${code},`);
});

describeUnless(whySkipped, 'a program', () => {
  it('is not even compiled until it is trusted', async () => {
    const run = await checked(lab, programOf('not C++'), { trustProgram: false });
    expect([run.status, codes(run)]).toEqual(['skipped', ['untrusted-program']]);
  });

  it('may have several files, and its findings name theirs', async () => {
    const files = {
      'main.cpp':
        '#include <cuda_runtime.h>\n#include "lab.h"\nint main() { launch(); return cudaDeviceSynchronize(); }',
      'src/kernels.cu':
        '#include "lab.h"\n#include "../src/poke é.cuh"\n__global__ void k(int* p) { poke(p); }\nvoid launch() { int* p; cudaMalloc(&p, 4); k<<<1, THREADS>>>(p); cudaFree(p); }',
      'src/poke é.cuh': '\n\n\n\n__device__ void poke(int* p) { p[threadIdx.x] = 1; }',
      'include/lab.h': 'void launch();',
    };
    const run = await checked(
      lab,
      programOf(files, { includeFolders: ['include'], defines: ['THREADS=2'] }),
    );
    expect(run.findings).toMatchObject([
      { code: 'out-of-bounds', file: 'src/poke é.cuh', lines: [5] },
    ]);
    expect(run.program.launches).toMatchObject([
      { file: 'src/kernels.cu', line: 4, findings: [0] },
    ]);
  });

  it('may come from a notebook, a blog or Visual Studio, and keeps its lines', async () => {
    const source = [
      '%%writefile lab.cu',
      '__global__\u00A0void k() { printf("<< <\u00A0\\n"); } // \uFFFD\\',
      'int main() { std::vector<int> v(std::min(1, 2));',
      '  k << <1, 1 >> > (); cudaDeviceSynchronize(); }',
    ].join('\r\n');
    const { status, program } = await checked(lab, programOf(source));
    expect([status, program.stdout, program.launches[0].line]).toEqual(['ok', '<< <\u00A0\n', 4]);
  });

  it.each([
    ['#include <Windows.h>', 'unavailable', /only Windows has/, 1],
    ['\n#include <thrust/sort.h>', 'unavailable', /uses Thrust/, 2],
    ['int main() {\n cudaGraph_t graph; }', 'unavailable', /lacks cudaGraph_t/, 2],
    ['int main() {\n\n cudaMaloc(); }', 'failed', /cudaMaloc/, 3],
    ['__global__ void k() {}', 'failed', /no main function/, undefined],
    ['void other(int);\nint main() { other(1); }', 'failed', /other\(int\).*Name all/, undefined],
  ])('that cannot be built gets one sentence: %j', async (source, status, message, line) => {
    const run = await checked(lab, programOf(source));
    expect([run.status, run.findings.length, run.findings[0].lines?.[0]]).toEqual([
      status,
      1,
      line,
    ]);
    expect(run.findings[0].message).toMatch(message);
  });

  it('has any buffer after any launch, in any type and width', async () => {
    const program = programOf(MATRIX);
    const { buffers, launches, timeline } = (await checked(lab, program)).program;
    expect(buffers).toMatchObject([
      { name: 'matrix', line: 9, layout: { type: 'float32', cols: 24 } },
    ]);
    expect(timeline.map(({ kind }) => kind).join()).toMatch(/^allocate(,launch){6},free$/);
    expect(launches.map(({ like }) => like)).toEqual([undefined, 1, 1, undefined, 4, 4]);
    expect(unpackTile(buffers[0].picture.tile).value[1]).toBe(-1);

    const window = { row: 0, col: 1, rowStep: 5, colStep: 1, height: 2, width: 1 };
    const tileAfter = async (launch, layout = buffers[0].layout, options = {}) =>
      unpackTile(
        await lab.lab.bufferTile(
          { ...jobFor(lab, program, options), buffer: 1, launch, layout, window },
          UNWATCHED,
        ),
      );
    expect([...(await tileAfter(3)).state]).toEqual([CellState.right, CellState.unwritten]);
    for (const [launch, value] of [
      [3, 1],
      [4, -1],
      [5, 1],
    ])
      expect((await tileAfter(launch)).value[0]).toBe(value);
    expect([...(await tileAfter(1, { type: 'int32', cols: 12 })).value]).toEqual([
      0x3f80_0000, 0x4355_0000,
    ]);
    // Another job, so it is run again.
    expect((await tileAfter(4, undefined, { budgetSeconds: 99 })).value[0]).toBe(-1);
    await expect(tileAfter(4, undefined, { trustProgram: false })).rejects.toThrow(
      /only when you ask/,
    );
  });

  it('is stopped at a launch that is too large, after a look at some of its blocks', async () => {
    const source =
      '__global__ void k(int* p) { p[threadIdx.x + 1024 * (size_t)blockIdx.x] = 1; }\nint main() { int* p; cudaMalloc(&p, 1ul << 33); k<<<1 << 21, 1024>>>(p); puts("after"); }';
    const run = await checked(
      lab,
      programOf(source.replace('= 1;', '= 1; for (int i = 0; i < 999; ++i) __syncwarp();')),
    );
    expect([run.status, codes(run), run.program.stdout]).toEqual([
      'skipped',
      ['partial-replay'],
      '',
    ]);
  });
});

describeUnless(
  whySkipped ?? (isInstalled('bwrap') ? undefined : 'bubblewrap is not installed.'),
  'in the sandbox, a program',
  () => {
    const secret = path.join(scratch(), 'secret.h');
    writeFileSync(secret, '// The answer');

    it("neither reads nor writes the user's files, and still gets its lines", async () => {
      const source = `int main() {\n printf("%d", !!fopen("${secret}", "r") + !!fopen("${secret}.new", "w"));\n fflush(stdout); abort(); }`;
      const inside = await checked(lab, programOf(source), { sandbox: true });
      expect(inside.program).toMatchObject({ stdout: '0', confinement: 'bubblewrap' });
      expect([inside.findings[0].lines, existsSync(`${secret}.new`)]).toEqual([[3], false]);
      expect((await checked(lab, programOf(source))).program).toMatchObject({
        stdout: '2',
        confinement: 'process',
      });
    });

    it('cannot include them either', async () => {
      const run = await checked(lab, programOf(`#include "${secret}"\nint main() {}`), {
        sandbox: true,
      });
      expect(run.findings[0].message).toMatch(/file not found/);
    });
  },
);
