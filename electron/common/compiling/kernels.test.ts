import { describe, expect, it } from 'vitest';
import { readRequest } from '../model/request';
import { pointsOf, requestAt } from '../model/sweep';
import { constantsIn, withConstants } from '../model/source/own-kernel';

const source = `#define TILE 16 // a side
/* #define HIDDEN 1
#define GONE 2 */
  constexpr unsigned int K = -3;
static constexpr int BLOCK_X = TILE;
constexpr int SUM = 2 + 2;
#define HALF 0.5
#define lower 1
// #define OFF 4
#define LAST 7`;

describe('constants', () => {
  it('are the plain whole numbers with names in capitals', () => {
    expect(constantsIn({ source })).toEqual({ TILE: 16, K: -3, LAST: 7 });
  });

  it('are replaced where they stand, and nowhere else', () => {
    expect(withConstants(source, { TILE: 128, K: 5, GONE: 9, SUM: 9, k: 1 })).toBe(
      source.replace('TILE 16', 'TILE 128').replace('-3', '5'),
    );
  });

  it.each([
    'constexpr int A = 16, B = 8;',
    'constexpr\tint\tA{16};\r\ninline constexpr auto B = 8u;\r\n',
    'const unsigned A(16); /* both */ static const size_t B = 8UL;',
    '#include <mma.h> \r\n#include "x.h"\r\n#define A 16\rconstexpr int B = 8;',
    'enum { A = 16,\n B = 8 };',
    '#define A (16)\r\n#  define B 8 /* eight */',
    'struct Tile { static constexpr int A = 16; };\n__device__ __constant__ const int B = 8;',
    '#if 1\n#define A 16\n#endif\n#if 0\n#define A 4\n#else\n#define B 8\n#endif',
    'template <class T>\n__global__ void __launch_bounds__(64) f(const T* __restrict__ a) {\n  T S = 0; __shared__ T t[3];\n  constexpr int A = 16;\n#pragma unroll\n  const int B = 8, C = D(3);\n  puts("const int E = 1;");\n}',
  ])('are found and replaced in %j', (text) => {
    expect(constantsIn({ source: text })).toEqual({ A: 16, B: 8 });
    expect(constantsIn({ source: withConstants(text, { A: -2, B: 100 }) })).toEqual({
      A: -2,
      B: 100,
    });
  });

  it('are swept beside a parameter of the same name in another case', () => {
    const request = readRequest({
      experiment: 'matmul',
      kernel: { source },
      sweep: [
        { name: 'K', values: [1, 2] },
        { name: 'k', values: [9] },
      ],
    });
    const second = requestAt(request, pointsOf(request)[1].params);
    expect([constantsIn(second.kernel).K, second.params.k, second.params.K]).toEqual([
      2,
      9,
      undefined,
    ]);
  });
});
