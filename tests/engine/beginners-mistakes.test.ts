/** Mistakes of the first weeks, and whether each is told with its own remedy. */
import { expect, it } from 'vitest';
import { checked, programOf, whyNoPrograms } from '../support/checking-programs';
import { sharedLab } from '../support/cpu-lab';
import { fillThat, whyNoClang, WITHOUT_NVRTC } from '../support/kernels';
import { codes } from '../support/lab';
import { describeUnless } from '../support/needs';
import { errorsIn, replayed } from '../support/replays';
import { array, kernelWith, problemWith } from '../support/own-problems';

const lab = sharedLab(WITHOUT_NVRTC);
const [noClang, noPrograms] = [await whyNoClang(lab), await whyNoPrograms(lab)];

/** `t` counts the threads of a block of 64. */
const filled = (statement, declarations = '', size = 8) =>
  replayed(
    lab,
    'fill',
    declarations + fillThat(`const int t = threadIdx.y * 8 + threadIdx.x; ${statement}`),
    { size, block: '8x8' },
  );
const firstOf = async (...given) => (await filled(...given)).findings[0];

describeUnless(noClang, 'bytes that share a word', () => {
  const spaces = ['__device__', '__shared__'].map(
    (space) => `${space} __align__(4) char bytes[64];`,
  );

  it.each(spaces)('each keep their writer in %s', async (declaration) => {
    for (const use of ['value += bytes[4] - 4;', 'bytes[5] = 9;']) {
      const run = await filled(`bytes[t] = t; if (t == 7) ${use}`, declaration);
      expect(errorsIn(run), use).toEqual(['data-race']);
    }
  });

  it.each(spaces)('are no race by themselves in %s', async (declaration) => {
    const twice =
      'bytes[t] = 1; bytes[t] += 1; __syncthreads(); bytes[63 - t] = 0; value += bytes[63 - t];';
    expect(errorsIn(await filled(twice, declaration))).toEqual([]);
  });
});

describeUnless(noClang, 'a cast to float4', () => {
  const copying = (from, rows = '[8][32]') =>
    filled(`__shared__ __align__(16) float tile${rows};
      for (int i = t; i < sizeof(tile) / 4; i += 64) (&tile[0][0])[i] = 0;
      __syncthreads();
      float four[4];
      for (int turn = 0; turn < 32; ++turn) {
        *reinterpret_cast<float4*>(four) = *reinterpret_cast<float4*>(&tile${from});
        value += four[0] + four[3];
      }`);

  it('is one access, also between two arrays', async () => {
    expect((await copying('[t / 8][t % 8 * 4]')).findings).toEqual([]);
    expect(errorsIn(await copying('[0][1]'))).toEqual(['misaligned-access']);
  });

  it('is not misaligned by the padding that is advised', async () => {
    const { findings } = await copying('[t % 8][0]');
    expect(findings[0].message).toMatch(/by 4 elements, as in tile\[8\]\[36\]/);
    expect((await copying('[t % 8][0]', '[8][36]')).findings).toEqual([]);
  });
});

describeUnless(noClang, 'volatile data behind a flag', () => {
  const handedOn = (fence) =>
    filled(
      `if (t == 0 && blockIdx.x + blockIdx.y == 0) { data = 7; ${fence} flag = 1; }
      if (t == 0 && blockIdx.x == 1) {
        while (flag == 0) {}
        value += data - 7 * flag;
      }`,
      '__device__ volatile int data, flag;',
      16,
    );

  it('needs its fence too', async () => {
    expect(errorsIn(await handedOn('__threadfence();'))).toEqual([]);
    expect(errorsIn(await handedOn(''))).toEqual(['data-race']);
  });
});

describeUnless(noClang, 'a race', () => {
  it.each([
    ['total++;', 8],
    ['const int old = total;\ntotal = old + t;', 8],
    ['if (t > total)\ntotal = t;', 8],
    ['if (t == 0) total += 2;', 24],
    ['__shared__ int sum; if (t == 0) sum = 0; __syncthreads(); sum += t;', 8],
  ])('in %s wants an atomic, and no barrier', async (statement, size) => {
    const { code, message } = await firstOf(statement, '__device__ int total;', size);
    expect([code, /atomicAdd/.test(message), /__syncthreads/.test(message)]).toEqual([
      'data-race',
      true,
      false,
    ]);
  });

  it.each([
    '__shared__ int s[64]; s[t] = t; __syncthreads(); if (t > 0) s[t] += s[t - 1];',
    '__shared__ int sum; sum = 0;\natomicAdd(&sum, t);',
  ])('in %s wants a barrier, and no atomic', async (statement) => {
    const { code, message } = await firstOf(statement);
    expect([code, /atomicAdd/.test(message), /__syncthreads/.test(message)]).toEqual([
      'data-race',
      false,
      true,
    ]);
  });
});

describeUnless(noClang, 'a kernel', () => {
  it.each([
    ['__shared__ int s[8]; s[blockIdx.x * 8 + threadIdx.x] = 1;', /without blockIdx/],
    ['__shared__ int s[64]; s[t - 1] = 1;', /not below 0/],
    ['curandState state; value += curand(&state);', /a member of state .* before anything/],
    ['if (0 <= t < cols) value += 0;', /do not chain/],
    ['int mine[256] = {}; ++mine[t]; value += mine[col + 64];', /cannot stay in registers/],
    ['int mine = 0; atomicAdd(&mine, t); value += mine - t;', /only for global and shared/],
    ['__shared__ int c; c = atomicAdd(&c, 1);', /Do not store that back/],
    [
      '__shared__ int s[64]; s[t] = 0;\n__syncthreads;\nvalue += s[63 - t];',
      /Put __syncthreads\(\) after/,
    ],
    ['value += rand();', /curand_init/],
    ['value += __shfl_down(0, 1);', /ends in _sync/],
    ['__shared__ int s[cols];', /must be a constant/],
    ['__shared__ int sum = 0;', /let one thread set it/],
  ])('with %s is told what to do', async (statement, remedy) => {
    expect((await firstOf(statement, '#include <curand_kernel.h>\n', 16)).message).toMatch(remedy);
  });

  it('may divide where it has tested the divisor', async () => {
    expect(codes(await filled('if (t > 0) value += 1 / t - (t == 1);'))).not.toContain(
      'division-by-zero',
    );
  });
});

describeUnless(noClang, 'a count of hits', () => {
  const counting = (statements) =>
    replayed(
      lab,
      'pi',
      `__global__ void pi(uint64_t seed, int64_t samples, unsigned long long* hits) {
      const int64_t i = int64_t(blockIdx.x) * blockDim.x + threadIdx.x;
      if (i >= samples) return;
      ${statements}
    }`,
      { samples: 4000 },
    );
  const OWN_DARTS =
    'uint64_t h = (seed + i) * 0x9E3779B97F4A7C15; h = (h ^ h >> 31) * 0xBF58476D1CE4E5B9; const uint64_t x = h >> 48, y = h >> 24 & 0xFFFF;';

  it.each([
    'if (i == 0) *hits = samples * 3.14159265 / 4;',
    'if (i == 0) atomicAdd(hits, (unsigned long long)(samples * atan(1.0)) + seed % 7);',
    'if (i % 1000 < 785) atomicAdd(hits, 1);',
  ])('is made up in %s', async (statements) => {
    const { status, findings } = await counting(statements);
    expect([status, findings[0].message]).toEqual([
      'wrong',
      expect.stringMatching(/not come from darts/),
    ]);
  });

  it.each([
    'x * x + y * y < 1ull << 32',
    'hypotf(x, y) < 65536',
    'pow(double(x), 2) + pow(y, 2) < 0x1p32',
  ])('may test its own darts by %s', async (isHit) => {
    expect((await counting(`${OWN_DARTS} if (${isHit}) atomicAdd(hits, 1);`)).status).toBe('ok');
  });
});

describeUnless(noClang, 'advice to compute in float', () => {
  it.each([
    ['float32', 'float', true],
    ['float64', 'double', false],
  ])('for cells of %s', async (type, cell, isDue) => {
    const source = kernelWith(
      `const ${cell}* x, ${cell}* y, int n`,
      'y[i] = 0.1 * x[i] * x[i] + 0.3;',
    );
    const problem = problemWith([array('x', type, 'in'), array('y', type, 'out')], source);
    const { runs } = await lab.snapshot(
      { problem, kernel: { source }, variants: ['custom'] },
      { trustKernel: true, untimed: true },
    );
    expect([runs[0].status, codes(runs[0]).includes('double-precision')]).toEqual(['ok', isDue]);
  });
});

const withMain = (kernel, statements) => `${kernel}
int main() {
  float* cells;
  cudaMallocManaged(&cells, 256);
  ${statements}
  return cudaFree(cells);
}`;

describeUnless(noPrograms, 'a program', () => {
  it('is warned of what compiles, and does something else', async () => {
    const kernel = `__device__ float* pair() { float both[2] = {}; return both; }
      __global__ void k(float* cells) {
        extern __shared__ float keys[], values[];
        keys[0] = 1;
        values[0] = 2;
        printf("%d %d", cells[0], sizeof(float));
      }`;
    const { findings } = await checked(
      lab,
      programOf(withMain(kernel, 'dim3 block = (16, 16);\nint n = 0; printf("%d", &n);')),
    );
    expect(
      findings.map(({ lines, message }) => [lines[0], message]).sort((a, b) => a[0] - b[0]),
    ).toEqual([
      [1, expect.stringMatching(/address of stack memory/)],
      [5, expect.stringMatching(/keys and values are the same memory/)],
      [6, expect.stringMatching(/format specifies type 'int' .* 'float'/)],
      [11, expect.stringMatching(/write dim3\(x, y\)/)],
      [12, expect.stringMatching(/format specifies type 'int' .* 'int \*'/)],
    ]);
  });

  it.each([
    ['void k(float* cells) { cells[threadIdx.x] = 0; }', '', /only device code has/],
    ['__global__ void k(float* cells) { cells[2 * threadIdx] = 0; }', '', /Name an axis/],
    ['__global__ void k(float*) {}', 'k<<1, 4>>(cells);', /three angle brackets/],
    ['__global__ void k(float*) { std::cout << 1; }', '', /printf/],
  ])('is told what %s lacks', async (kernel, statements, advice) => {
    const { findings } = await checked(lab, programOf(withMain(kernel, statements)));
    expect(findings[0].message).toMatch(advice);
    expect(JSON.stringify(findings)).not.toMatch(/getter/);
  });

  it('is told how the host and the device keep apart', async () => {
    const kernel = `float scale, square(float);
      __global__ void k(float* cells) { cells[0] = square(1); }`;
    const { findings } = await checked(lab, programOf(withMain(kernel, 'k(cells);')));
    expect(findings.map(({ message }) => message)).toEqual([
      expect.stringMatching(/marked __device__/),
      expect.stringMatching(/name<<<blocks, threads>>>/),
    ]);
  });

  it('may read a const table on both sides', async () => {
    const kernel = `__constant__ const float table[] = {4, 5};
      __global__ void k(float* cells) { cells[0] = table[threadIdx.x]; }`;
    const launch =
      'k<<<1, 1>>>(cells); cudaDeviceSynchronize(); printf("%g", table[int(cells[0]) - 3]);';
    const { findings, program } = await checked(lab, programOf(withMain(kernel, launch)));
    expect([findings, program.stdout]).toEqual([[], '5']);
  });

  it('may compute in double where its data is, also with complex numbers', async () => {
    const kernel = `#include <cuComplex.h>
      __global__ void k(double* out) {
        const cuDoubleComplex z = make_cuDoubleComplex(3 + threadIdx.x, 4);
        out[0] = cuCabs(z);
        out[1] = cuCimag(cuCdiv(cuCmul(z, cuConj(z)), z));
      }`;
    const launch = `k<<<1, 1>>>((double*)cells); cudaDeviceSynchronize(); printf("%g %g", ((double*)cells)[0], ((double*)cells)[1]);`;
    const { findings, program } = await checked(lab, programOf(withMain(kernel, launch)));
    expect([findings, program.stdout]).toEqual([[], '5 -4']);
  });
});
