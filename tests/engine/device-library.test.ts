/** What the emulator answers in place of CUDA's own libraries. */
import { describe, expect, it } from 'vitest';
import { formsOf, kernelOf } from '../support/ptx/forms';
import { valueOf } from '../support/ptx/numbers';
import { emulate, kernelAround } from '../support/ptx/running';

function bitsOf(type, value) {
  if (type === 'f64') return new BigUint64Array(Float64Array.of(value).buffer)[0];
  return BigInt(type === 'f32' ? new Uint32Array(Float32Array.of(value).buffer)[0] : value >>> 0);
}

function call(opcode, signature, ...values) {
  const [form] = formsOf(`warpscope.${opcode}`, signature);
  const kernel = kernelOf([form], [values.map((value, at) => bitsOf(form.sources[at], value))]);
  return kernel.resultsIn(emulate(kernel).output, 0, 0).map((bits, at) => {
    const type = form.results[at];
    return type === 's32' ? Number(bits) | 0 : valueOf(type, bits);
  });
}

describe('math functions', () => {
  const names =
    'exp expm1 log log2 log10 log1p sin cos tan asin acos atan sinh cosh tanh asinh atanh cbrt';
  it.each([
    ...names.split(' ').map((name) => [name, [0.375], Math[name](0.375)]),
    ['acosh', [2], Math.acosh(2)],
    ['pow', [1.5, -2], 4 / 9],
    ['atan2', [1, -1], 0.75 * Math.PI],
    ['exp10', [3], 1000],
    ['round', [-2.5], -3],
    ['fmod', [-7, 2], -1],
    ['remainder', [7, 2], -1],
    ['rnorm3d', [2, 3, 6], 1 / 7],
    ['sinpi', [1000.75], Math.SQRT1_2],
    ['cospi', [-2.75], -Math.SQRT1_2],
    ['lgamma', [5], Math.log(24)],
    ['erfinv', [0.25], 0.2253120550121781],
    ['erfcinv', [2 ** -100], 8.163048919217452],
    ['erfcx', [30], 0.018795888861416754],
    ['normcdf', [1], 0.8413447460685429],
    ['normcdf', [-12], 1.776482112077679e-33],
    ['normcdfinv', [0.875], 1.1503493803760079],
  ])('has %s', (name, values, expected) => {
    const signature = `T =${' T'.repeat(values.length)}`;
    expect(call(`${name}.f32`, signature, ...values)).toEqual([Math.fround(expected)]);
    expect(call(`${name}.f64`, signature, ...values)[0] / expected).toBeCloseTo(1, 14);
  });

  it('is exact where a float is taken apart, and at the ends of a range', () => {
    expect(call('frexp.f32', 'T s32 = T', -12)).toEqual([-0.75, 4]);
    expect(call('ldexp.f64', 'T = T s32', 3, -2)).toEqual([0.75]);
    expect(call('ilogb.f32', 's32 = T', 0.1)).toEqual([-4]);
    expect(call('nextafter.f32', 'T = T T', 1, 2)).toEqual([1 + 2 ** -23]);
    expect(call('cospi.f64', 'T = T', 1.5)).toEqual([0]);
    expect([-1, 2].map((y) => call('erfinv.f32', 'T = T', y)[0])).toEqual([-Infinity, NaN]);
  });
});

describe("XORWOW's jump", () => {
  const START = [123456789, 362436069, 521288629, 88675123, 5783321];

  function skipped(...jumps) {
    const state = '{%v0, %v1, %v2, %v3, %v4}';
    const body = [
      '.reg .b32 %v<5>;',
      ...START.map((word, at) => `mov.b32 %v${at}, ${word};`),
      ...jumps.map((jump) => `warpscope.xorwow_skip ${state}, ${state}, ${jump};`),
      ...START.map((_, at) => `st.global.b32 [%out+${4 * at}], %v${at};`),
    ];
    const { output } = emulate({ ptx: kernelAround(body.join('\n')), outputBytes: 20 });
    return START.map((_, at) => output.readInt32LE(4 * at));
  }

  it('lands where single steps do', () => {
    let v = START;
    for (let step = 0; step < 100_003; step++) {
      const t = v[0] ^ (v[0] >>> 2);
      v = [...v.slice(1), v[4] ^ (v[4] << 4) ^ t ^ (t << 1)];
    }
    expect(skipped('0, 100003')).toEqual(v);
  });

  it.each(['%thread', '%falling', '%scattered'])('gives each lane its own jump of %s', (count) => {
    const state = '{%v0, %v1, %v2, %v3, %v4}';
    const body = `.reg .b32 %v<5>, %falling, %scattered; .reg .b64 %count;
      ${START.map((word, at) => `mov.b32 %v${at}, ${word};`).join(' ')}
      sub.u32 %falling, 31, %thread; xor.b32 %scattered, %thread, 5; cvt.u64.u32 %count, ${count};
      warpscope.xorwow_skip ${state}, ${state}, %count, 9;
      mad.wide.u32 %out, ${count}, 4, %out; st.global.b32 [%out], %v4;`;
    const { output } = emulate({ ptx: kernelAround(body), threads: 32, outputBytes: 128 });
    for (const jumps of [0, 1, 17, 31])
      expect(output.readInt32LE(4 * jumps)).toBe(skipped(`${jumps}, 9`)[4]);
  });

  it('takes a subsequence for 2⁶⁷ steps', () => {
    expect(skipped('3, 5')).toEqual(skipped(...Array(48).fill(`0, ${2n ** 63n}`), '0, 5'));
    expect(skipped('3, 5')).not.toEqual(skipped('0, 5'));
  });
});

describe('printf', () => {
  /** Each value is an int, a double as '1.5', 64 bits as a bigint, or the address of 'word'. */
  function printed(format, ...values) {
    const text = (name, letters) =>
      `.global .b8 ${name}[] = {${[...Buffer.from(`${letters}\0`)].join(', ')}};`;
    let end = 0;
    const stores = values.map((value) => {
      const bytes = typeof value === 'number' ? 4 : 8;
      end = Math.ceil(end / bytes) * bytes + bytes;
      const address = `[values+${end - bytes}]`;
      if (value === 'word') return `mov.u64 %in, word; st.local.b64 ${address}, %in;`;
      return `st.local.${typeof value === 'string' ? 'f' : 'b'}${8 * bytes} ${address}, ${value};`;
    });
    const body = `.local .align 8 .b8 values[64]; ${stores.join('\n')}
      mov.u64 %in, format; mov.u64 %out, values; cvta.local.u64 %out, %out;
      { .param .b64 a; .param .b64 b; .param .b32 count;
        st.param.b64 [a], %in; st.param.b64 [b], %out; call.uni (count), vprintf, (a, b); }`;
    const declarations = `${text('format', format)} ${text('word', 'warp')}
      .extern .func (.param .b32 count) vprintf(.param .b64 a, .param .b64 b);`;
    return emulate({ ptx: kernelAround(body, declarations) }).printed;
  }

  it('formats as C does', () => {
    expect(printed('%d %5.2f|%-4u|%#x %lld%%\n', -3, '2.5', 7, 255, -(2n ** 40n))).toBe(
      '-3  2.50|7   |0xff -1099511627776%\n',
    );
    expect(printed('%c%6.3s %s %*d %hhd %e', 65, 'word', 0n, -3, 1, 200, '1.0')).toBe(
      'A   war (null) 1   -56 1.000000e+00',
    );
  });

  it('comes to no harm from a bad format or a bad pointer', () => {
    expect(printed('%n %s| %', 12345n)).toBe('%n | %');
    expect(printed('%99999999999d%.*f', 1, 2 ** 31 - 1, '1.0')).toHaveLength(4096);
  });
});
