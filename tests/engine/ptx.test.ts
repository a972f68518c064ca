import { describe, expect, it } from 'vitest';
import { fuzzPtx } from '../support/ptx/fuzzing';
import { randomKernel } from '../support/ptx/random-kernels';
import { emulate, HEADER, kernelAround, parsePtx } from '../support/ptx/running';
import { SAMPLE, SAMPLE_OUTPUT } from '../support/ptx/sample';

describe('reading PTX', () => {
  it('understands initial values, nested names, calls and tables of branches', () => {
    const { output } = emulate({ ptx: SAMPLE, outputBytes: 4 * SAMPLE_OUTPUT.length });
    expect(SAMPLE_OUTPUT.map((_, at) => output.readUInt32LE(4 * at))).toEqual(SAMPLE_OUTPUT);
  });

  it('gives the names of files without their escapes', () => {
    expect(parsePtx(SAMPLE)).toEqual({ 1: 'C:\\kernels\\café.cu', 2: '/headers/cuda_fp16.h' });
  });

  it.each([
    ['a missing name', '.global .b32 ;', /line 4 .*expected a variable's name but found ';'/],
    ['a text that is cut off', '.entry test() {\nret;', /line 5 .*found the end/],
    ['an open string', '.file 1 "a\n', /no closing quote/],
    ['a size that overflows', '.global .b64 a[4294967296][4294967296];', /too large/],
    ['too many initial values', '.global .b8 a[1] = {1, 2};', /initial value of a does not fit/],
    ['a second definition', '.func f() {} .func f() {}', /f is defined twice/],
    ['deep scopes', `.func f() ${'{'.repeat(1e5)}`, /nested too deeply/],
    ['deep operands', `.func f() { mov.b32 ${'('.repeat(1e5)}`, /nested too deeply/],
    ['deep initial values', `.global .b8 a[1] = ${'{'.repeat(1e5)}`, /nested too deeply/],
  ])('refuses %s', (_, text, message) => {
    expect(() => parsePtx(HEADER + text)).toThrow(message);
  });

  it('loads or refuses damaged texts, and lives', () => {
    const { loaded, refused } = fuzzPtx(4000);
    expect(Math.min(loaded, refused)).toBeGreaterThan(400);
  });

  it.each(['vadd.u32.u32.u32 %thread, 1, 2', 'add.s32 %thread, 1', 'add.ftz.s32 %thread, 1, 2'])(
    'does not guess at %s',
    (statement) => {
      expect(() => emulate({ ptx: kernelAround(`${statement};`) })).toThrow(/add/);
    },
  );
});

it('runs random kernels with branches, loops, shuffles and barriers as JavaScript does', () => {
  const wrong = Array.from({ length: 100 }, (_, seed) => seed).filter((seed) => {
    const kernel = randomKernel(seed);
    return !emulate(kernel).output.equals(kernel.expected);
  });
  expect(wrong).toEqual([]);
});
