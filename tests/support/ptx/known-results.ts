/**
 * Results that follow from the PTX manual, worked out by hand. Each row is an opcode of the
 * catalogue, its sources and its results, in hexadecimal.
 */
const rows = (text) =>
  text
    .trim()
    .split(/\s*\n\s*/)
    .map((line) => {
      const [[opcode, ...sources], results] = line.split(' = ').map((side) => side.split(' '));
      const bits = (words) => words.map((word) => BigInt(`0x${word}`));
      return { line, opcode, sources: bits(sources), results: bits(results) };
    });

export const KNOWN_RESULTS = {
  integers: rows(`
    add.s32 7fffffff 1 = 80000000
    add.sat.s32 7fffffff 1 = 7fffffff
    sub.sat.s32 80000000 1 = 80000000
    addc.cc.u32 5 ffffffff ffffffff 1 = 5 1
    addc.cc.s64 5 6 1 1 = b 0
    subc.cc.s64 5 5 0 1 = ffffffffffffffff ffffffff
    subc.cc.u32 5 5 1 1 = 0 0
    add.u16 ffff 2 = 1
    mul.hi.s32 ffffffff 2 = ffffffff
    mul.hi.u32 ffffffff 2 = 1
    mul.hi.s16 8000 8000 = 4000
    mul.hi.u64 ffffffffffffffff ffffffffffffffff = fffffffffffffffe
    mul.hi.s64 8000000000000000 3 = fffffffffffffffe
    mul.wide.s32 ffffffff 4 = fffffffffffffffc
    mul.wide.u16 ffff ffff = fffe0001
    mad.lo.s32 10000 10001 5 = 10005
    mad.wide.s32 fffffffe 3 100000000 = fffffffa
    mad.hi.sat.s32 7fffffff 7fffffff 7fffffff = 7fffffff
    mul24.lo.s32 1ffffff 2 = fffffffe
    mul24.hi.u32 ffffff ffffff = fffffe00
    div.s32 fffffff9 2 = fffffffd
    rem.s32 fffffff9 2 = ffffffff
    div.s64 8000000000000000 ffffffffffffffff = 8000000000000000
    div.u32 7 0 = ffffffff
    min.s16 8000 1 = 8000
    min.u64 8000000000000000 1 = 1
    abs.s32 fffffffb = 5
    sad.s32 fffffffe 3 a = f
    dp4a.s32.u32 ff010203 ff010101 100 = 7
    dp2a.hi.u32.s32 20003 ff050000 0 = d`),
  bits: rows(`
    shl.b32 1 20 = 0
    shr.s32 80000000 ff = ffffffff
    shr.s16 8000 4 = f800
    shr.u64 8000000000000000 3f = 1
    shf.l.wrap.b32 80000000 1 21 = 3
    shf.r.clamp.b32 1 abcd 40 = abcd
    popc.b64 ff000000000000f0 = c
    clz.b32 0 = 20
    clz.b64 100000000 = 1f
    bfind.s32 ffffff00 = 7
    bfind.shiftamt.u32 100 = 17
    bfind.s64 ffffffffffffffff = ffffffff
    brev.b32 3 = c0000000
    fns.b32 aaaaaaaa 3 1 = 3
    fns.b32 aaaaaaaa 2 ffffffff = 1
    fns.b32 aaaaaaaa 2 0 = ffffffff
    bfe.s32 f80 4 8 = fffffff8
    bfe.s32 80000000 1c 8 = fffffff8
    bfe.u32 ffffffff 20 8 = 0
    bfe.s64 ffffffffffffffff 4 0 = 0
    bfi.b32 ab ffffffff 1c 8 = bfffffff
    szext.wrap.s32 80 28 = ffffff80
    bmsk.clamp.b32 4 40 = fffffff0
    prmt.b32 33221180 77665544 8714 = ff771144
    prmt.b32.b4e 33221100 77665544 1 = 66770011
    lop3.b32 f0 cc aa = 1a
    cnot.b32 0 = 1
    xor.pred 1 1 = 0`),
  comparisons: rows(`
    setp.lt.s32 ffffffff 0 = 1
    setp.lt.u32 ffffffff 0 = 0
    setp.hs.u16 8000 8000 = 1
    setp.ne.f32 7fc00000 0 = 0
    setp.neu.f32 7fc00000 0 = 1
    setp.geu.f32 7fc00000 0 = 1
    setp.eq.f32 80000000 0 = 1
    setp.gt.f32 1 0 = 1
    setp.gt.ftz.f32 1 0 = 0
    setp.lt.f16x2 3c004000 40003c00 = 0 1
    setp.lt.or.s32 1 2 0 = 1 0
    setp.ge.and.u32 2 1 1 = 0
    set.lt.f32.s32 1 2 = 3f800000
    set.lt.f16x2.f16x2 3c004000 40003c00 = 3c000000
    set.eq.u32.f16x2 3c00 3c003c00 = ffff
    slct.s32.f32 1 2 80000000 = 1
    slct.s32.f32 1 2 7fc00000 = 2
    selp.b64 100000000 2 1 = 100000000
    testp.normal.f32 0 = 1
    testp.subnormal.f64 1 = 1
    mov.b64 1 2 = 200000001`),
  floats: rows(`
    add.rn.f32 3f800000 33800000 = 3f800000
    add.rp.f32 3f800000 1 = 3f800001
    add.rz.f32 3f800000 80000001 = 3f7fffff
    add.rm.f32 3f800000 bf800000 = 80000000
    add.rz.f32 7f7fffff 7f7fffff = 7f7fffff
    add.f32 7f800000 ff800000 = 7fffffff
    add.sat.f32 7fc00000 0 = 0
    mul.f32 ffc00123 3f800000 = 7fffffff
    mul.f32 800000 3f000000 = 400000
    mul.ftz.f32 80800000 3f000000 = 80000000
    mul.rp.ftz.f32 800001 3f800000 = 800001
    fma.rn.f32 3f800001 3f800001 bf800002 = 28800000
    fma.rn.ftz.f32 3f800800 3f800800 800000 = 3f801001
    div.rz.f32 3f800000 40400000 = 3eaaaaaa
    div.rn.f32 3f800000 40400000 = 3eaaaaab
    div.approx.f32 3f800000 7f000000 = 0
    div.rp.f64 3ff0000000000000 4008000000000000 = 3fd5555555555556
    sqrt.rm.f64 4000000000000000 = 3ff6a09e667f3bcc
    sqrt.rn.f32 bf800000 = 7fffffff
    add.f64 7ff0000000000000 fff0000000000000 = fff8000000000000
    mul.f64 3ff0000000000000 7ff0000000000123 = 7ff8000000000123
    rcp.approx.ftz.f64 7ff8000000000000 = 7fffffff00000000
    min.f32 0 80000000 = 80000000
    max.f32 7fc00000 bf800000 = bf800000
    max.NaN.f32 7fc00000 bf800000 = 7fffffff
    copysign.f32 80000000 40000000 = c0000000
    ex2.approx.f32 c3150000 = 1
    add.f16 6800 3c00 = 6800
    add.f16x2 7bff0001 4c000001 = 7c000002
    fma.rn.relu.f16 bc00 3c00 0 = 0`),
  conversions: rows(`
    cvt.s32.s8 1280 = ffffff80
    cvt.u64.s16 8000 = ffffffffffff8000
    cvt.s8.u32 180 = ff80
    cvt.sat.u8.s32 ffffffff = 0
    cvt.sat.s32.u64 ffffffffffffffff = 7fffffff
    cvt.rn.f32.s32 1000001 = 4b800000
    cvt.rp.f32.s32 1000001 = 4b800001
    cvt.rn.f32.u64 8000008000000001 = 5f000001
    cvt.rz.f64.u64 ffffffffffffffff = 43efffffffffffff
    cvt.rm.f64.u64 0 = 0
    cvt.rz.f16.s32 100000 = 7bff
    cvt.rni.s32.f32 40200000 = 2
    cvt.rmi.s32.f32 80000001 = ffffffff
    cvt.rmi.ftz.s32.f32 80000001 = 0
    cvt.rzi.s32.f32 4f000000 = 7fffffff
    cvt.rzi.u32.f32 bf800000 = 0
    cvt.rzi.s32.f32 7fc00000 = 0
    cvt.rzi.s32.f64 7ff8000000000000 = 80000000
    cvt.rpi.f32.f32 bf000000 = 80000000
    cvt.rn.f16.f32 477ff000 = 7c00
    cvt.rn.f16.f32 33000000 = 0
    cvt.rn.f16.f32 33000001 = 1
    cvt.rn.f16.f64 3ff0020000000001 = 3c01
    cvt.rm.f32.f64 8000000000000001 = 80000001
    cvt.f32.f16 1 = 33800000
    cvt.sat.f32.f32 40000000 = 3f800000
    cvt.rn.bf16.f32 3f818000 = 3f82
    cvt.rn.f16x2.f32 3f800000 40000000 = 3c004000`),
  atomics: rows(`
    atom.global.inc.u32 5 5 = 0 5
    atom.global.dec.u32 0 5 = 5 0
    atom.global.min.s32 1 ffffffff = ffffffff 1
    atom.shared.min.u64 1 ffffffffffffffff = 1 1
    atom.global.cas.b32 1 1 9 = 9 1
    atom.global.cas.b32 1 2 9 = 1 1
    atom.global.add.f32 1 1 = 0 1
    atom.shared.add.f32 1 1 = 2 1
    atom.global.add.noftz.f16x2 3c000001 3c000001 = 40000002 3c000001`),
};
