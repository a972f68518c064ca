/**
 * The instructions that the emulator and an sm_80 card both have. `error` is how far the manual lets
 * an approximate one be off, and `open` marks sources for which it promises nothing.
 */
import { formsOf } from './forms';
import { widthOf } from './numbers';

const INTEGER = '{u16,s16,u32,s32,u64,s64}';
const ANY_INTEGER = '{u8,s8,u16,s16,u32,s32,u64,s64}';
const ANY = '{b16,u16,s16,b32,u32,s32,f32,b64,u64,s64,f64}';
const ROUNDED = '{rn,rz,rm,rp}';
const WHOLE = '{rni,rzi,rmi,rpi}';
const ORDER = '{eq,ne,lt,le,gt,ge}';
const FLOAT_ORDER = '{eq,ne,lt,le,gt,ge,equ,neu,ltu,leu,gtu,geu,num,nan}';

const undefinedQuotient = ([a, b], type) =>
  b === 0n || (a === 1n << BigInt(widthOf(type) - 1) && BigInt.asIntN(widthOf(type), b) === -1n);

const integers = [
  formsOf(`{add,sub,min,max,mul.lo,mul.hi}.${INTEGER}`, 'T = T T'),
  formsOf(`{div,rem}.${INTEGER}`, 'T = T T', { open: undefinedQuotient }),
  formsOf('{add,sub}.sat.s32', 'T = T T'),
  ...['add', 'sub'].map((step) =>
    formsOf(`${step}c.cc.{u32,s64}`, 'T u32 = T T u32 u32', {
      text: `${step}.cc.u32 $e, $c, $f; OP $d, $a, $b; ${step}c.u32 $e, 0, 0;`,
    }),
  ),
  formsOf('{neg,abs}.{s16,s32,s64}', 'T = T'),
  formsOf(`{sad,mad.lo,mad.hi}.${INTEGER}`, 'T = T T T'),
  formsOf('{mad,mad24}.hi.sat.s32', 'T = T T T'),
  formsOf('mul.wide.{u16,s16}', 'b32 = T T'),
  formsOf('mul.wide.{u32,s32}', 'b64 = T T'),
  formsOf('mad.wide.{u16,s16}', 'b32 = T T b32'),
  formsOf('mad.wide.{u32,s32}', 'b64 = T T b64'),
  formsOf('mul24.{lo,hi}.{u32,s32}', 'T = T T'),
  formsOf('mad24.{lo,hi}.{u32,s32}', 'T = T T T'),
  formsOf('{dp4a,dp2a.lo,dp2a.hi}.{u32,s32}.{u32,s32}', 'b32 = b32 b32 b32'),
];

const bits = [
  formsOf('{and,or,xor}.{pred,b16,b32,b64}', 'T = T T'),
  formsOf('not.{pred,b16,b32,b64}', 'T = T'),
  formsOf('cnot.{b16,b32,b64}', 'T = T'),
  formsOf('{shl.b16,shr.b16,shr.u16,shr.s16}', 'T = T count'),
  formsOf('{shl.b,shr.b,shr.u,shr.s}{32,64}', 'T = T count'),
  formsOf('{shl.b,shr.u,shr.s}{32,64}', 'T = T u32'),
  formsOf('shf.{l,r}.{wrap,clamp}.b32', 'T = T T count'),
  formsOf('{popc,clz}.{b32,b64}', 'u32 = T'),
  formsOf('bfind{,.shiftamt}.{u32,s32,u64,s64}', 'u32 = T'),
  formsOf('brev.{b32,b64}', 'T = T'),
  formsOf('fns.b32', 'T = T lane offset'),
  formsOf('bfe.{u32,s32,u64,s64}', 'T = T count count'),
  formsOf('bfi.{b32,b64}', 'T = T T count count'),
  formsOf('szext.{wrap,clamp}.{u32,s32}', 'T = T count'),
  formsOf('bmsk.{wrap,clamp}.b32', 'T = count count'),
  formsOf('prmt.b32{,.f4e,.b4e,.rc8,.ecl,.ecr,.rc16}', 'b32 = b32 b32 b32'),
  ...[0x1a, 0x80, 0x96, 0xe8].map((table) =>
    formsOf('lop3.b32', 'T = T T T', { text: `OP $d, $a, $b, $c, ${table};` }),
  ),
];

const moves = [
  formsOf(`mov.${ANY}`, 'T = T'),
  formsOf('mov.pred', 'T = T'),
  formsOf('mov.b64', 'T = b32 b32', { text: 'OP $d, {$a, $b};' }),
  formsOf('mov.b32', 'T = b16 b16', { text: 'OP $d, {$a, $b};' }),
  formsOf('mov.b64', 'T = b16 b16 b16 b16', { text: 'OP $d, {$a, $b, $c, $f};' }),
  formsOf('mov.b64', 'b32 b32 = T', { text: 'OP {$d, $e}, $a;' }),
  formsOf('mov.b32', 'b16 b16 = T', { text: 'OP {$d, $e}, $a;' }),
  formsOf('mov.b64', 'b16 b16 = T', { text: 'OP {_, $d, _, $e}, $a;' }),
  formsOf(`selp.${ANY}`, 'T = T T pred'),
  formsOf('slct.{b16,s32,f32,u64}.{s32,f32}', 'D = D D T'),
  formsOf('slct.ftz.b32.f32', 'D = D D T'),
];

const comparisons = [
  formsOf(`setp.${ORDER}.${INTEGER}`, 'pred = T T'),
  formsOf('setp.{eq,ne}.{b16,b32,b64}', 'pred = T T'),
  formsOf('setp.{lo,ls,hi,hs}.{u16,u32,u64}', 'pred = T T'),
  formsOf(`setp.${FLOAT_ORDER}.{f16,ftz.f16,f32,ftz.f32,f64}`, 'pred = T T'),
  formsOf(`setp.${FLOAT_ORDER}.f16x2`, 'pred pred = T T'),
  formsOf('setp.lt.{s32,f32}', 'pred pred = T T'),
  formsOf('setp.lt.{and,or,xor}.{s32,f32,f16x2}', 'pred pred = T T pred'),
  formsOf('setp.ge.{and,or,xor}.u32', 'pred = T T pred', { text: 'OP $d, $a, $b, !$c;' }),
  formsOf(`set.{eq,lt,ge}.{u32,s32,f32}.{u16,s32,u64,f32,f64}`, 'D = T T'),
  formsOf('set.lt.{and,or,xor}.{u32,f32}.f32', 'D = T T pred'),
  formsOf('set.{eq,lt,geu}.{f16,u16,s32}.f16', 'D = T T'),
  formsOf('set.{eq,lt,geu}.{f16x2,u32}.f16x2', 'D = T T'),
  formsOf('testp.{finite,infinite,number,notanumber,normal,subnormal}.{f32,f64}', 'pred = T'),
];

const floats = [
  formsOf(`{add,sub,mul}{,.rn,.rz,.rm,.rp}{,.ftz}{,.sat}.f32`, 'T = T T'),
  formsOf(`{add,sub,mul}{,.rn,.rz,.rm,.rp}.f64`, 'T = T T'),
  formsOf('{add,sub,mul}{,.rn}{,.ftz}{,.sat}.{f16,f16x2}', 'T = T T'),
  formsOf(`{fma,mad}.${ROUNDED}.{f32,ftz.f32,sat.f32,ftz.sat.f32,f64}`, 'T = T T T'),
  formsOf('fma.rn{,.ftz}{,.sat,.relu}.{f16,f16x2}', 'T = T T T'),
  formsOf(`div.${ROUNDED}.{f32,ftz.f32,f64}`, 'T = T T'),
  formsOf(`{rcp,sqrt}.${ROUNDED}.{f32,ftz.f32,f64}`, 'T = T'),
  formsOf('{neg,abs}{,.ftz}.{f16,f16x2,f32}', 'T = T'),
  formsOf('{neg,abs}.f64', 'T = T'),
  formsOf('{min,max}{,.ftz}{,.NaN}.{f16,f16x2,f32}', 'T = T T'),
  formsOf('{min,max}.f64', 'T = T T'),
  formsOf('copysign.{f32,f64}', 'T = T T'),
];

const ulps = (count) => ({ error: ({ ulp }) => count * ulp });
const relative = (power) => ({ error: ({ size }) => size * 2 ** power });

function waveError({ a }) {
  if (Math.abs(a) > 100 * Math.PI) return Number.isFinite(a) ? Infinity : 0;
  return 2 ** (Math.abs(a) > 2 * Math.PI ? -14.7 : -20.5);
}

const approximations = [
  formsOf('rcp.approx{,.ftz}.f32', 'T = T', ulps(1)),
  formsOf('ex2.approx{,.ftz}.f32', 'T = T', ulps(2)),
  formsOf('div.full{,.ftz}.f32', 'T = T T', ulps(2)),
  formsOf('div.approx{,.ftz}.f32', 'T = T T', {
    ...ulps(2),
    open: ([, b]) => (b & 0x7f800000n) === 0n,
  }),
  formsOf('sqrt.approx{,.ftz}.f32', 'T = T', relative(-23)),
  formsOf('rsqrt.approx{,.ftz}.f32', 'T = T', relative(-22.9)),
  formsOf('{sin,cos}.approx{,.ftz}.f32', 'T = T', { error: waveError }),
  formsOf('lg2.approx{,.ftz}.f32', 'T = T', { error: ({ size }) => Math.max(size, 1) * 2 ** -22 }),
  formsOf('tanh.approx.f32', 'T = T', relative(-11)),
  formsOf('tanh.approx.{f16,f16x2}', 'T = T', { error: () => 2 ** -10.987 }),
  // No result can be closer than the step between subnormal halves.
  formsOf('ex2.approx.{f16,f16x2}', 'T = T', {
    error: ({ size }) => Math.max(size * 2 ** -9.9, 2 ** -24),
  }),
  // The manual gives these no bound. The first two keep 20 bits, of which the last may be off.
  formsOf('{rcp,rsqrt}.approx.ftz.f64', 'T = T', relative(-18)),
  formsOf('rsqrt.approx.f64', 'T = T', relative(-22)),
];

/** PTX allows .sat only where the result's range lacks some of the source's. */
function canSaturate({ results: [to], sources: [from] }) {
  if (to[0] === from[0]) return widthOf(to) < widthOf(from);
  return to[0] === 'u' || widthOf(to) <= widthOf(from);
}

const conversions = [
  formsOf(`cvt.${ANY_INTEGER}.${ANY_INTEGER}`, 'D = T'),
  formsOf(`cvt.sat.${ANY_INTEGER}.${ANY_INTEGER}`, 'D = T').filter(canSaturate),
  formsOf(`cvt.${ROUNDED}.{f16,f32,f64}.${ANY_INTEGER}`, 'D = T'),
  formsOf('cvt.rn.sat.{f16,f32,f64}.s32', 'D = T'),
  formsOf(`cvt.${WHOLE}.${ANY_INTEGER}.{f16,f32,f64}`, 'D = T'),
  formsOf(`cvt.${WHOLE}.{ftz.s32.f32,ftz.u64.f32,sat.s16.f32}`, 'D = T'),
  formsOf(`cvt.${WHOLE}{,.sat}.{f16.f16,f32.f32,ftz.f32.f32,f64.f64}`, 'D = T'),
  formsOf(`cvt.${ROUNDED}{,.sat}.{f16.f32,ftz.f16.f32,f16.f64,f32.f64,ftz.f32.f64}`, 'D = T'),
  formsOf('cvt{,.sat}.{f32.f16,ftz.f32.f16,f64.f16,f64.f32,ftz.f64.f32}', 'D = T'),
  formsOf('cvt{,.sat}.{f16.f16,f32.f32,ftz.f32.f32,f64.f64}', 'D = T'),
  formsOf('cvt.{rn,rz}.{relu.f16,bf16,relu.bf16}.f32', 'D = T'),
  formsOf('cvt.{rn,rz}{,.relu}.{f16x2,bf16x2}.f32', 'D = T T'),
  formsOf('cvt.f32.bf16', 'D = T'),
];

const atomics = ['global', 'shared'].flatMap((space) => {
  const cell = `$${space}`;
  const around = (step) => ({
    text: `st.${space}.T ${cell}, $a; ${step} ld.${space}.T $d, ${cell};`,
  });
  const changes = [
    'add.{u32,s32,u64,f32,f64,noftz.f16,noftz.f16x2}',
    '{min,max}.{u32,s32,u64,s64}',
    '{and,or,xor}.{b32,b64}',
    '{inc,dec}.u32',
  ];
  return [
    ...[...changes, 'exch.{b32,b64}'].map((change) =>
      formsOf(`atom.${space}.${change}`, 'T T = T T', around(`OP $e, ${cell}, $b;`)),
    ),
    ...changes.map((change) =>
      formsOf(`red.${space}.${change}`, 'T = T T', around(`OP ${cell}, $b;`)),
    ),
    formsOf(`atom.${space}.cas.{b16,b32,b64}`, 'T T = T T T', around(`OP $e, ${cell}, $b, $c;`)),
    formsOf(`ld.${space}.${ANY_INTEGER}`, 'b64 = b64', {
      text: `st.${space}.b64 ${cell}, $a; OP $d, ${cell};`,
    }),
  ];
});

const warps = [
  ...[32, 8, 2].flatMap((width) => {
    const segment = (32 - width) << 8;
    const text = (clamp) => `OP $d|$e, $a, $b, ${segment | clamp}, -1;`;
    return [
      formsOf('shfl.sync.{down,bfly,idx}.b32', 'T pred = T lane', { text: text(31) }),
      formsOf('shfl.sync.up.b32', 'T pred = T lane', { text: text(0) }),
    ];
  }),
  formsOf('vote.sync.{all.pred,any.pred,uni.pred,ballot.b32}', 'T = b32 b32', {
    text: '.reg .pred $p; setp.ne.b32 $p, $a, $b; OP $d, $p, -1;',
  }),
  formsOf('match.any.sync.{b32,b64}', 'b32 = T', { text: 'OP $d, $a, -1;' }),
  formsOf('match.all.sync.b32', 'b32 pred = lane lane', { text: 'OP $d|$e, $b, -1;' }),
  formsOf('redux.sync.{add,min,max}.{u32,s32}', 'T = T', { text: 'OP $d, $a, -1;' }),
  formsOf('redux.sync.{and,or,xor}.b32', 'T = T', { text: 'OP $d, $a, -1;' }),
];

export const CATALOGUE = Object.entries({
  integers,
  bits,
  moves,
  comparisons,
  floats,
  approximations,
  conversions,
  atomics,
  warps,
}).map(([family, forms]) => ({ family, forms: forms.flat() }));
