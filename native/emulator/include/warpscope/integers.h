#pragma once

#include "warpscope/keywords.h"
#include "warpscope/vectors.h"

#define WARPSCOPE_EXTREMES(prefix, Result, A, B)                                          \
  WARPSCOPE_INLINE Result prefix##min(A x, B y) { return (Result)x < (Result)y ? x : y; } \
  WARPSCOPE_INLINE Result prefix##max(A x, B y) { return (Result)x > (Result)y ? x : y; }

#define WARPSCOPE_WHOLE_NUMBERS(Type)                               \
  WARPSCOPE_EXTREMES(, Type, Type, Type)                            \
  WARPSCOPE_EXTREMES(, unsigned Type, unsigned Type, unsigned Type) \
  WARPSCOPE_EXTREMES(, unsigned Type, Type, unsigned Type)          \
  WARPSCOPE_EXTREMES(, unsigned Type, unsigned Type, Type)          \
  WARPSCOPE_INLINE Type abs(Type x) { return x < 0 ? -x : x; }

WARPSCOPE_WHOLE_NUMBERS(int)
WARPSCOPE_WHOLE_NUMBERS(long)
WARPSCOPE_WHOLE_NUMBERS(long long)
WARPSCOPE_EXTREMES(u, unsigned, unsigned, unsigned)
WARPSCOPE_EXTREMES(ll, long long, long long, long long)
WARPSCOPE_EXTREMES(ull, unsigned long long, unsigned long long, unsigned long long)
WARPSCOPE_INLINE long labs(long x) { return abs(x); }
WARPSCOPE_INLINE long long llabs(long long x) { return abs(x); }

WARPSCOPE_UNARY(__popc, "popc.b32", int, r, unsigned, r)
WARPSCOPE_UNARY(__popcll, "popc.b64", int, r, unsigned long long, l)
WARPSCOPE_UNARY(__clz, "clz.b32", int, r, int, r)
WARPSCOPE_UNARY(__clzll, "clz.b64", int, r, long long, l)
WARPSCOPE_UNARY(__brev, "brev.b32", unsigned, r, unsigned, r)
WARPSCOPE_UNARY(__brevll, "brev.b64", unsigned long long, l, unsigned long long, l)
WARPSCOPE_INLINE int __ffs(int x) { return 32 - __clz(x & -x); }
WARPSCOPE_INLINE int __ffsll(long long x) { return 64 - __clzll(x & -x); }
WARPSCOPE_TERNARY(__fns, "fns.b32", unsigned, unsigned, r)

WARPSCOPE_BINARY(__mul24, "mul24.lo.s32", int, r, int, r, int, r)
WARPSCOPE_BINARY(__umul24, "mul24.lo.u32", unsigned, r, unsigned, r, unsigned, r)
WARPSCOPE_BINARY(__mulhi, "mul.hi.s32", int, r, int, r, int, r)
WARPSCOPE_BINARY(__umulhi, "mul.hi.u32", unsigned, r, unsigned, r, unsigned, r)
WARPSCOPE_BINARY(__mul64hi, "mul.hi.s64", long long, l, long long, l, long long, l)
WARPSCOPE_BINARY(__umul64hi, "mul.hi.u64", unsigned long long, l, unsigned long long, l,
                 unsigned long long, l)
WARPSCOPE_TERNARY(__sad, "sad.s32", unsigned, int, r)
WARPSCOPE_TERNARY(__usad, "sad.u32", unsigned, unsigned, r)
WARPSCOPE_TERNARY(__dp4a, "dp4a.s32.s32", int, int, r)
WARPSCOPE_TERNARY(__dp4a, "dp4a.u32.u32", unsigned, unsigned, r)
WARPSCOPE_TERNARY(__dp2a_lo, "dp2a.lo.s32.s32", int, int, r)
WARPSCOPE_TERNARY(__dp2a_lo, "dp2a.lo.u32.u32", unsigned, unsigned, r)
WARPSCOPE_TERNARY(__dp2a_hi, "dp2a.hi.s32.s32", int, int, r)
WARPSCOPE_TERNARY(__dp2a_hi, "dp2a.hi.u32.u32", unsigned, unsigned, r)
WARPSCOPE_INLINE int __dp4a(char4 x, char4 y, int z) {
  return __dp4a(__builtin_bit_cast(int, x), __builtin_bit_cast(int, y), z);
}
WARPSCOPE_INLINE unsigned __dp4a(uchar4 x, uchar4 y, unsigned z) {
  return __dp4a(__builtin_bit_cast(unsigned, x), __builtin_bit_cast(unsigned, y), z);
}

WARPSCOPE_TERNARY(__funnelshift_l, "shf.l.wrap.b32", unsigned, unsigned, r)
WARPSCOPE_TERNARY(__funnelshift_lc, "shf.l.clamp.b32", unsigned, unsigned, r)
WARPSCOPE_TERNARY(__funnelshift_r, "shf.r.wrap.b32", unsigned, unsigned, r)
WARPSCOPE_TERNARY(__funnelshift_rc, "shf.r.clamp.b32", unsigned, unsigned, r)

namespace warpscope {
WARPSCOPE_TERNARY(permute, "prmt.b32", unsigned, unsigned, r)
}
// The instruction would take the fourth bit of each digit as a call for the byte's sign.
WARPSCOPE_INLINE unsigned __byte_perm(unsigned x, unsigned y, unsigned selector) {
  return warpscope::permute(x, y, selector & 0x7777);
}

WARPSCOPE_INLINE int __hadd(int x, int y) { return (0ll + x + y) >> 1; }
WARPSCOPE_INLINE int __rhadd(int x, int y) { return (1ll + x + y) >> 1; }
WARPSCOPE_INLINE unsigned __uhadd(unsigned x, unsigned y) { return (0ull + x + y) >> 1; }
WARPSCOPE_INLINE unsigned __urhadd(unsigned x, unsigned y) { return (1ull + x + y) >> 1; }
