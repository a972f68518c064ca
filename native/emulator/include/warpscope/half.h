#pragma once

#include "cuda_runtime.h"

struct __half_raw {
  unsigned short x;
};

namespace warpscope {
#ifdef __CUDA_ARCH__
WARPSCOPE_UNARY(halfFromFloat, "cvt.rn.f16.f32", unsigned short, h, float, f)
WARPSCOPE_UNARY(halfFromDouble, "cvt.rn.f16.f64", unsigned short, h, double, d)
WARPSCOPE_UNARY(floatFromHalf, "cvt.f32.f16", float, f, unsigned short, h)
#else
// For a program's host code. A half has ten bits after its point, and its least exponent is -14.
WARPSCOPE_INLINE unsigned short halfFromDouble(double value) {
  if (isnan(value)) return 0x7FFF;
  const double size = fmin(fabs(value), 65536.0);
  const int exponent = ilogb(fmax(size, 0x1p-14));
  return signbit(value) << 15 | (((exponent + 14) << 10) + int(rint(ldexp(size, 10 - exponent))));
}
WARPSCOPE_INLINE unsigned short halfFromFloat(float value) { return halfFromDouble(value); }
WARPSCOPE_INLINE float floatFromHalf(unsigned short bits) {
  const int exponent = bits >> 10 & 31, fraction = bits & 1023;
  const float size = exponent == 31  ? (fraction ? NAN : INFINITY)
                     : exponent == 0 ? ldexpf(fraction, -24)
                                     : ldexpf(fraction + 1024, exponent - 25);
  return bits >> 15 ? -size : size;
}
#endif
}  // namespace warpscope

struct alignas(2) __half {
  unsigned short bits;

  __half() = default;
  WARPSCOPE_INLINE constexpr __half(__half_raw raw) : bits(raw.x) {}
  WARPSCOPE_INLINE __half(double value) : bits(warpscope::halfFromDouble(value)) {}
  // A float holds exactly every whole number that is not beyond a half's range.
  template <class Number, class = warpscope::DoubleForNumbers<Number>>
  WARPSCOPE_INLINE __half(Number value) : bits(warpscope::halfFromFloat(value)) {}

  WARPSCOPE_INLINE operator float() const { return warpscope::floatFromHalf(bits); }
  WARPSCOPE_INLINE operator __half_raw() const { return {bits}; }
};
using half = __half;

WARPSCOPE_SAME_BITS(__half_as_short, short, __half)
WARPSCOPE_SAME_BITS(__half_as_ushort, unsigned short, __half)
WARPSCOPE_SAME_BITS(__short_as_half, __half, short)
WARPSCOPE_SAME_BITS(__ushort_as_half, __half, unsigned short)

WARPSCOPE_INLINE __half __float2half(float x) { return x; }
WARPSCOPE_INLINE __half __double2half(double x) { return x; }
WARPSCOPE_INLINE float __half2float(__half x) { return x; }

#define WARPSCOPE_TO_HALF(name, instruction, Type, kind)        \
  WARPSCOPE_INLINE __half name(Type x) {                        \
    __half result;                                              \
    asm(instruction " %0, %1;" : "=h"(result.bits) : #kind(x)); \
    return result;                                              \
  }

#define WARPSCOPE_HALF_AND_WHOLE(name, suffix, mode, Type, kind, type)            \
  WARPSCOPE_TO_HALF(__##name##2half_##suffix, "cvt" mode ".f16" type, Type, kind) \
  WARPSCOPE_INLINE Type __half2##name##_##suffix(__half x) {                      \
    Type result;                                                                  \
    asm("cvt" mode "i" type ".f16 %0, %1;" : "=" #kind(result) : "h"(x.bits));    \
    return result;                                                                \
  }

#define WARPSCOPE_HALF_CONVERSIONS(suffix, mode)                            \
  WARPSCOPE_TO_HALF(__float2half_##suffix, "cvt" mode ".f16.f32", float, f) \
  WARPSCOPE_HALF_AND_WHOLE(short, suffix, mode, short, h, ".s16")           \
  WARPSCOPE_HALF_AND_WHOLE(ushort, suffix, mode, unsigned short, h, ".u16") \
  WARPSCOPE_HALF_AND_WHOLE(int, suffix, mode, int, r, ".s32")               \
  WARPSCOPE_HALF_AND_WHOLE(uint, suffix, mode, unsigned, r, ".u32")         \
  WARPSCOPE_HALF_AND_WHOLE(ll, suffix, mode, long long, l, ".s64")          \
  WARPSCOPE_HALF_AND_WHOLE(ull, suffix, mode, unsigned long long, l, ".u64")

WARPSCOPE_HALF_CONVERSIONS(rn, ".rn")
WARPSCOPE_HALF_CONVERSIONS(rz, ".rz")
WARPSCOPE_HALF_CONVERSIONS(ru, ".rp")
WARPSCOPE_HALF_CONVERSIONS(rd, ".rm")

#define WARPSCOPE_HALF_BINARY(name, instruction)                                   \
  WARPSCOPE_INLINE __half name(__half x, __half y) {                               \
    asm(instruction ".f16 %0, %1, %2;" : "=h"(x.bits) : "h"(x.bits), "h"(y.bits)); \
    return x;                                                                      \
  }

#define WARPSCOPE_HALF_ARITHMETIC(name)              \
  WARPSCOPE_HALF_BINARY(__h##name, #name ".rn")      \
  WARPSCOPE_HALF_BINARY(__h##name##_rn, #name ".rn") \
  WARPSCOPE_HALF_BINARY(__h##name##_sat, #name ".rn.sat")

WARPSCOPE_HALF_ARITHMETIC(add)
WARPSCOPE_HALF_ARITHMETIC(sub)
WARPSCOPE_HALF_ARITHMETIC(mul)
WARPSCOPE_HALF_BINARY(__hmin, "min")
WARPSCOPE_HALF_BINARY(__hmax, "max")
// A float has so many more digits that rounding twice changes nothing.
WARPSCOPE_INLINE __half __hdiv(__half x, __half y) { return float(x) / float(y); }
WARPSCOPE_INLINE __half __hneg(__half x) { return __ushort_as_half(x.bits ^ 0x8000); }
WARPSCOPE_INLINE __half __habs(__half x) { return __ushort_as_half(x.bits & 0x7fff); }
WARPSCOPE_INLINE __half __hfma(__half x, __half y, __half z) {
  asm("fma.rn.f16 %0, %1, %2, %3;" : "=h"(x.bits) : "h"(x.bits), "h"(y.bits), "h"(z.bits));
  return x;
}
WARPSCOPE_INLINE __half __hfma_sat(__half x, __half y, __half z) {
  return __saturatef(__hfma(x, y, z));
}

WARPSCOPE_INLINE bool __hisnan(__half x) { return (x.bits & 0x7fff) > 0x7c00; }
WARPSCOPE_INLINE int __hisinf(__half x) { return (x.bits == 0x7c00) - (x.bits == 0xfc00); }

// With a NaN, each plain comparison is false, and each one that ends in u is true.
#define WARPSCOPE_HALF_COMPARISON(name, sign)                                                \
  WARPSCOPE_INLINE bool operator sign(__half x, __half y) { return float(x) sign float(y); } \
  WARPSCOPE_INLINE bool __h##name(__half x, __half y) {                                      \
    return !__hisnan(x) && !__hisnan(y) && x sign y;                                         \
  }                                                                                          \
  WARPSCOPE_INLINE bool __h##name##u(__half x, __half y) {                                   \
    return __hisnan(x) || __hisnan(y) || x sign y;                                           \
  }

WARPSCOPE_HALF_COMPARISON(eq, ==)
WARPSCOPE_HALF_COMPARISON(ne, !=)
WARPSCOPE_HALF_COMPARISON(lt, <)
WARPSCOPE_HALF_COMPARISON(le, <=)
WARPSCOPE_HALF_COMPARISON(gt, >)
WARPSCOPE_HALF_COMPARISON(ge, >=)

#define WARPSCOPE_HALF_OPERATOR(Type, sign, function)                            \
  WARPSCOPE_INLINE Type operator sign(Type x, Type y) { return function(x, y); } \
  WARPSCOPE_INLINE Type& operator sign##=(Type& x, Type y) { return x = function(x, y); }

WARPSCOPE_HALF_OPERATOR(__half, +, __hadd)
WARPSCOPE_HALF_OPERATOR(__half, -, __hsub)
WARPSCOPE_HALF_OPERATOR(__half, *, __hmul)
WARPSCOPE_HALF_OPERATOR(__half, /, __hdiv)
WARPSCOPE_INLINE __half operator+(__half x) { return x; }
WARPSCOPE_INLINE __half operator-(__half x) { return __hneg(x); }

WARPSCOPE_INLINE __half& operator++(__half& x) { return x += __half(1); }
WARPSCOPE_INLINE __half& operator--(__half& x) { return x -= __half(1); }
WARPSCOPE_INLINE __half operator++(__half& x, int) {
  const __half before = x;
  return ++x, before;
}
WARPSCOPE_INLINE __half operator--(__half& x, int) {
  const __half before = x;
  return --x, before;
}

WARPSCOPE_SHUFFLES(__half)

WARPSCOPE_INLINE __half atomicAdd(__half* address, __half value) {
  asm volatile("atom.add.noftz.f16 %0, [%1], %2;"
               : "=h"(value.bits)
               : "l"(address), "h"(value.bits)
               : "memory");
  return value;
}
