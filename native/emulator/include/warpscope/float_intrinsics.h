// Arithmetic and conversions with a chosen rounding, and the fast approximations.
#pragma once

#include "warpscope/keywords.h"

#define WARPSCOPE_ROUNDED_ARITHMETIC(letter, suffix, mode, Real, kind)                       \
  WARPSCOPE_BINARY(__##letter##add_##suffix, "add" mode, Real, kind, Real, kind, Real, kind) \
  WARPSCOPE_BINARY(__##letter##sub_##suffix, "sub" mode, Real, kind, Real, kind, Real, kind) \
  WARPSCOPE_BINARY(__##letter##mul_##suffix, "mul" mode, Real, kind, Real, kind, Real, kind) \
  WARPSCOPE_BINARY(__##letter##div_##suffix, "div" mode, Real, kind, Real, kind, Real, kind) \
  WARPSCOPE_UNARY(__##letter##rcp_##suffix, "rcp" mode, Real, kind, Real, kind)              \
  WARPSCOPE_UNARY(__##letter##sqrt_##suffix, "sqrt" mode, Real, kind, Real, kind)

#define WARPSCOPE_TO_WHOLE(suffix, mode, Real, kind, type)                                       \
  WARPSCOPE_UNARY(__##Real##2int_##suffix, "cvt" mode "i.s32" type, int, r, Real, kind)          \
  WARPSCOPE_UNARY(__##Real##2uint_##suffix, "cvt" mode "i.u32" type, unsigned, r, Real, kind)    \
  WARPSCOPE_UNARY(__##Real##2ll_##suffix, "cvt" mode "i.s64" type, long long, l, Real, kind)     \
  WARPSCOPE_UNARY(__##Real##2ull_##suffix, "cvt" mode "i.u64" type, unsigned long long, l, Real, \
                  kind)

#define WARPSCOPE_FROM_WHOLE(suffix, mode, Real, kind, type)                                       \
  WARPSCOPE_UNARY(__int2##Real##_##suffix, "cvt" mode type ".s32", Real, kind, int, r)             \
  WARPSCOPE_UNARY(__uint2##Real##_##suffix, "cvt" mode type ".u32", Real, kind, unsigned, r)       \
  WARPSCOPE_UNARY(__ll2##Real##_##suffix, "cvt" mode type ".s64", Real, kind, long long, l)        \
  WARPSCOPE_UNARY(__ull2##Real##_##suffix, "cvt" mode type ".u64", Real, kind, unsigned long long, \
                  l)

#define WARPSCOPE_ROUNDED(suffix, mode)                                   \
  WARPSCOPE_ROUNDED_ARITHMETIC(f, suffix, mode ".f32", float, f)          \
  WARPSCOPE_ROUNDED_ARITHMETIC(d, suffix, mode ".f64", double, d)         \
  WARPSCOPE_TERNARY(__fmaf_##suffix, "fma" mode ".f32", float, float, f)  \
  WARPSCOPE_TERNARY(__fma_##suffix, "fma" mode ".f64", double, double, d) \
  WARPSCOPE_TO_WHOLE(suffix, mode, float, f, ".f32")                      \
  WARPSCOPE_TO_WHOLE(suffix, mode, double, d, ".f64")                     \
  WARPSCOPE_FROM_WHOLE(suffix, mode, float, f, ".f32")                    \
  WARPSCOPE_FROM_WHOLE(suffix, mode, double, d, ".f64")                   \
  WARPSCOPE_UNARY(__double2float_##suffix, "cvt" mode ".f32.f64", float, f, double, d)

WARPSCOPE_ROUNDED(rn, ".rn")
WARPSCOPE_ROUNDED(rz, ".rz")
WARPSCOPE_ROUNDED(ru, ".rp")
WARPSCOPE_ROUNDED(rd, ".rm")

WARPSCOPE_UNARY(__sinf, "sin.approx.f32", float, f, float, f)
WARPSCOPE_UNARY(__cosf, "cos.approx.f32", float, f, float, f)
WARPSCOPE_UNARY(__tanhf, "tanh.approx.f32", float, f, float, f)
WARPSCOPE_UNARY(__log2f, "lg2.approx.f32", float, f, float, f)
WARPSCOPE_UNARY(__exp2f, "ex2.approx.f32", float, f, float, f)
WARPSCOPE_UNARY(__frsqrt_rn, "warpscope.rsqrt.f32", float, f, float, f)
WARPSCOPE_UNARY(__saturatef, "cvt.sat.f32.f32", float, f, float, f)
WARPSCOPE_BINARY(__fdividef, "div.approx.f32", float, f, float, f, float, f)
WARPSCOPE_INLINE float __expf(float x) { return __exp2f(x * 1.442695041f); }
WARPSCOPE_INLINE float __exp10f(float x) { return __exp2f(x * 3.321928095f); }
WARPSCOPE_INLINE float __logf(float x) { return __log2f(x) * 0.693147181f; }
WARPSCOPE_INLINE float __log10f(float x) { return __log2f(x) * 0.301029996f; }
WARPSCOPE_INLINE float __powf(float x, float y) { return __exp2f(y * __log2f(x)); }
WARPSCOPE_INLINE float __tanf(float x) { return __fdividef(__sinf(x), __cosf(x)); }
WARPSCOPE_INLINE void __sincosf(float x, float* sine, float* cosine) {
  *sine = __sinf(x), *cosine = __cosf(x);
}

#define WARPSCOPE_SAME_BITS(name, To, From) \
  WARPSCOPE_INLINE To name(From x) { return __builtin_bit_cast(To, x); }

WARPSCOPE_SAME_BITS(__float_as_int, int, float)
WARPSCOPE_SAME_BITS(__float_as_uint, unsigned, float)
WARPSCOPE_SAME_BITS(__int_as_float, float, int)
WARPSCOPE_SAME_BITS(__uint_as_float, float, unsigned)
WARPSCOPE_SAME_BITS(__double_as_longlong, long long, double)
WARPSCOPE_SAME_BITS(__longlong_as_double, double, long long)
WARPSCOPE_INLINE int __double2hiint(double x) { return __double_as_longlong(x) >> 32; }
WARPSCOPE_INLINE int __double2loint(double x) { return __double_as_longlong(x); }
WARPSCOPE_INLINE double __hiloint2double(int high, int low) {
  return __longlong_as_double(static_cast<unsigned long long>(high) << 32 | unsigned(low));
}
