import { describe, expect, it } from 'vitest';
import { readRequest } from '../request';
import { pointsOf, requestAt } from '../sweep';
import { lineThatReachesOut } from './order';
import { constantsIn, withConstants } from './source';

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

describe('includes', () => {
  it.each([
    '#include <cuda_fp16.h>',
    '# include "stdio.h"',
    '#include <cuda/std/array>',
    '// step #1 of 2',
    '#pragma unroll 4',
    '// we include a line',
  ])('allow %j', (line) => expect(lineThatReachesOut(`int a;\n${line}\n`)).toBeUndefined());

  it.each([
    '#include "/a/b"',
    '#include <../b>',
    '#include "c:/b"',
    '#include NAME',
    '#inc\\\nlude "/b"',
    '%:include "/b"',
    '#/**/include "/b"',
    '#include_next <b>',
    '#embed "b"',
    '#line 1 "/b"',
    '# 1 "/b"',
    '#if __has_include("/b")',
  ])('refuse %j', (line) => expect(lineThatReachesOut(`int a;\n${line}\n`)).toBe(2));
});
