// Two halves at once, and the math functions of both types.
#pragma once

#include "warpscope/half.h"

struct alignas(4) __half2 {
  __half x, y;

  __half2() = default;
  WARPSCOPE_INLINE constexpr __half2(__half x, __half y) : x(x), y(y) {}
};
using half2 = __half2;

WARPSCOPE_INLINE __half2 make_half2(__half x, __half y) { return {x, y}; }
WARPSCOPE_INLINE __half2 __halves2half2(__half x, __half y) { return {x, y}; }
WARPSCOPE_INLINE __half2 __half2half2(__half x) { return {x, x}; }
WARPSCOPE_INLINE __half2 __float2half2_rn(float x) { return {x, x}; }
WARPSCOPE_INLINE __half2 __floats2half2_rn(float x, float y) { return {x, y}; }
WARPSCOPE_INLINE __half2 __float22half2_rn(float2 pair) { return {pair.x, pair.y}; }
WARPSCOPE_INLINE float2 __half22float2(__half2 pair) { return {pair.x, pair.y}; }
WARPSCOPE_INLINE __half __low2half(__half2 pair) { return pair.x; }
WARPSCOPE_INLINE __half __high2half(__half2 pair) { return pair.y; }
WARPSCOPE_INLINE float __low2float(__half2 pair) { return pair.x; }
WARPSCOPE_INLINE float __high2float(__half2 pair) { return pair.y; }
WARPSCOPE_INLINE __half2 __low2half2(__half2 pair) { return {pair.x, pair.x}; }
WARPSCOPE_INLINE __half2 __high2half2(__half2 pair) { return {pair.y, pair.y}; }
WARPSCOPE_INLINE __half2 __lowhigh2highlow(__half2 pair) { return {pair.y, pair.x}; }
WARPSCOPE_INLINE __half2 __lows2half2(__half2 left, __half2 right) { return {left.x, right.x}; }
WARPSCOPE_INLINE __half2 __highs2half2(__half2 left, __half2 right) { return {left.y, right.y}; }

#define WARPSCOPE_PAIR_UNARY(name, single) \
  WARPSCOPE_INLINE __half2 name(__half2 pair) { return {single(pair.x), single(pair.y)}; }
#define WARPSCOPE_PAIR_BINARY(name, single)                    \
  WARPSCOPE_INLINE __half2 name(__half2 left, __half2 right) { \
    return {single(left.x, right.x), single(left.y, right.y)}; \
  }
#define WARPSCOPE_PAIR_ARITHMETIC(name)        \
  WARPSCOPE_PAIR_BINARY(name##2, name)         \
  WARPSCOPE_PAIR_BINARY(name##2_rn, name##_rn) \
  WARPSCOPE_PAIR_BINARY(name##2_sat, name##_sat)

WARPSCOPE_PAIR_ARITHMETIC(__hadd)
WARPSCOPE_PAIR_ARITHMETIC(__hsub)
WARPSCOPE_PAIR_ARITHMETIC(__hmul)
WARPSCOPE_PAIR_BINARY(__h2div, __hdiv)
WARPSCOPE_PAIR_BINARY(__hmin2, __hmin)
WARPSCOPE_PAIR_BINARY(__hmax2, __hmax)
WARPSCOPE_PAIR_UNARY(__hneg2, __hneg)
WARPSCOPE_PAIR_UNARY(__habs2, __habs)
WARPSCOPE_PAIR_UNARY(__hisnan2, __hisnan)
WARPSCOPE_INLINE __half2 __hfma2(__half2 left, __half2 right, __half2 sum) {
  return {__hfma(left.x, right.x, sum.x), __hfma(left.y, right.y, sum.y)};
}

#define WARPSCOPE_PAIR_COMPARISON(name, sign)                        \
  WARPSCOPE_PAIR_BINARY(__h##name##2, __h##name)                     \
  WARPSCOPE_INLINE bool __hb##name##2(__half2 left, __half2 right) { \
    return __h##name(left.x, right.x) && __h##name(left.y, right.y); \
  }                                                                  \
  WARPSCOPE_INLINE bool operator sign(__half2 left, __half2 right) { \
    return left.x sign right.x && left.y sign right.y;               \
  }

WARPSCOPE_PAIR_COMPARISON(eq, ==)
WARPSCOPE_PAIR_COMPARISON(ne, !=)
WARPSCOPE_PAIR_COMPARISON(lt, <)
WARPSCOPE_PAIR_COMPARISON(le, <=)
WARPSCOPE_PAIR_COMPARISON(gt, >)
WARPSCOPE_PAIR_COMPARISON(ge, >=)

WARPSCOPE_HALF_OPERATOR(__half2, +, __hadd2)
WARPSCOPE_HALF_OPERATOR(__half2, -, __hsub2)
WARPSCOPE_HALF_OPERATOR(__half2, *, __hmul2)
WARPSCOPE_HALF_OPERATOR(__half2, /, __h2div)
WARPSCOPE_INLINE __half2 operator-(__half2 pair) { return __hneg2(pair); }

#define WARPSCOPE_HALF_MATH(name, inFloat)                         \
  WARPSCOPE_INLINE __half h##name(__half x) { return inFloat(x); } \
  WARPSCOPE_PAIR_UNARY(h2##name, h##name)

WARPSCOPE_HALF_MATH(sqrt, sqrtf)
WARPSCOPE_HALF_MATH(rsqrt, rsqrtf)
WARPSCOPE_HALF_MATH(rcp, __frcp_rn)
WARPSCOPE_HALF_MATH(exp, expf)
WARPSCOPE_HALF_MATH(exp2, exp2f)
WARPSCOPE_HALF_MATH(exp10, exp10f)
WARPSCOPE_HALF_MATH(log, logf)
WARPSCOPE_HALF_MATH(log2, log2f)
WARPSCOPE_HALF_MATH(log10, log10f)
WARPSCOPE_HALF_MATH(sin, sinf)
WARPSCOPE_HALF_MATH(cos, cosf)
WARPSCOPE_HALF_MATH(tanh, tanhf)
WARPSCOPE_HALF_MATH(floor, floorf)
WARPSCOPE_HALF_MATH(ceil, ceilf)
WARPSCOPE_HALF_MATH(trunc, truncf)
WARPSCOPE_HALF_MATH(rint, rintf)

WARPSCOPE_SHUFFLES(__half2)

// Each half is atomic by itself, which is all that CUDA promises.
WARPSCOPE_INLINE __half2 atomicAdd(__half2* address, __half2 value) {
  return {atomicAdd(&address->x, value.x), atomicAdd(&address->y, value.y)};
}
