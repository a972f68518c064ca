// Each function comes as expf(float), exp(float) and exp(double). Whole numbers count as doubles.
#pragma once

#include "warpscope/keywords.h"

#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")
#define HUGE_VALF __builtin_inff()
#define HUGE_VAL __builtin_inf()

namespace warpscope {
// It has a name because clang 14 cannot put a type trait itself into the symbol of a function.
template <class... Types>
constexpr bool kAreNumbers = (__is_arithmetic(Types) && ...);
template <class... Types>
using DoubleForNumbers = typename OnlyIf<kAreNumbers<Types...>, double>::Result;
}  // namespace warpscope

#define WARPSCOPE_MATH_1(name, instruction)                        \
  WARPSCOPE_UNARY(name##f, instruction ".f32", float, f, float, f) \
  WARPSCOPE_UNARY(name, instruction ".f32", float, f, float, f)    \
  WARPSCOPE_UNARY(name, instruction ".f64", double, d, double, d)  \
  template <class A>                                               \
  WARPSCOPE_INLINE warpscope::DoubleForNumbers<A> name(A x) {      \
    return name(double(x));                                        \
  }

#define WARPSCOPE_MATH_2(name, instruction)                                   \
  WARPSCOPE_BINARY(name##f, instruction ".f32", float, f, float, f, float, f) \
  WARPSCOPE_BINARY(name, instruction ".f32", float, f, float, f, float, f)    \
  WARPSCOPE_BINARY(name, instruction ".f64", double, d, double, d, double, d) \
  template <class A, class B>                                                 \
  WARPSCOPE_INLINE warpscope::DoubleForNumbers<A, B> name(A x, B y) {         \
    return name(double(x), double(y));                                        \
  }

#define WARPSCOPE_MATH_3(name, instruction)                                   \
  WARPSCOPE_TERNARY(name##f, instruction ".f32", float, float, f)             \
  WARPSCOPE_TERNARY(name, instruction ".f32", float, float, f)                \
  WARPSCOPE_TERNARY(name, instruction ".f64", double, double, d)              \
  template <class A, class B, class C>                                        \
  WARPSCOPE_INLINE warpscope::DoubleForNumbers<A, B, C> name(A x, B y, C z) { \
    return name(double(x), double(y), double(z));                             \
  }

#define WARPSCOPE_ROUNDING(name, mode)                                 \
  WARPSCOPE_UNARY(name##f, "cvt." mode ".f32.f32", float, f, float, f) \
  WARPSCOPE_UNARY(name, "cvt." mode ".f32.f32", float, f, float, f)    \
  WARPSCOPE_UNARY(name, "cvt." mode ".f64.f64", double, d, double, d)  \
  template <class A>                                                   \
  WARPSCOPE_INLINE warpscope::DoubleForNumbers<A> name(A x) {          \
    return x;                                                          \
  }

WARPSCOPE_MATH_1(exp, "warpscope.exp")
WARPSCOPE_MATH_1(exp2, "warpscope.exp2")
WARPSCOPE_MATH_1(exp10, "warpscope.exp10")
WARPSCOPE_MATH_1(expm1, "warpscope.expm1")
WARPSCOPE_MATH_1(log, "warpscope.log")
WARPSCOPE_MATH_1(log2, "warpscope.log2")
WARPSCOPE_MATH_1(log10, "warpscope.log10")
WARPSCOPE_MATH_1(log1p, "warpscope.log1p")
WARPSCOPE_MATH_1(logb, "warpscope.logb")
WARPSCOPE_MATH_1(sin, "warpscope.sin")
WARPSCOPE_MATH_1(cos, "warpscope.cos")
WARPSCOPE_MATH_1(tan, "warpscope.tan")
WARPSCOPE_MATH_1(sinpi, "warpscope.sinpi")
WARPSCOPE_MATH_1(cospi, "warpscope.cospi")
WARPSCOPE_MATH_1(asin, "warpscope.asin")
WARPSCOPE_MATH_1(acos, "warpscope.acos")
WARPSCOPE_MATH_1(atan, "warpscope.atan")
WARPSCOPE_MATH_1(sinh, "warpscope.sinh")
WARPSCOPE_MATH_1(cosh, "warpscope.cosh")
WARPSCOPE_MATH_1(tanh, "warpscope.tanh")
WARPSCOPE_MATH_1(asinh, "warpscope.asinh")
WARPSCOPE_MATH_1(acosh, "warpscope.acosh")
WARPSCOPE_MATH_1(atanh, "warpscope.atanh")
WARPSCOPE_MATH_1(cbrt, "warpscope.cbrt")
WARPSCOPE_MATH_1(rcbrt, "warpscope.rcbrt")
WARPSCOPE_MATH_1(rsqrt, "warpscope.rsqrt")
WARPSCOPE_MATH_1(erf, "warpscope.erf")
WARPSCOPE_MATH_1(erfc, "warpscope.erfc")
WARPSCOPE_MATH_1(erfcx, "warpscope.erfcx")
WARPSCOPE_MATH_1(erfinv, "warpscope.erfinv")
WARPSCOPE_MATH_1(erfcinv, "warpscope.erfcinv")
WARPSCOPE_MATH_1(normcdf, "warpscope.normcdf")
WARPSCOPE_MATH_1(normcdfinv, "warpscope.normcdfinv")
WARPSCOPE_MATH_1(lgamma, "warpscope.lgamma")
WARPSCOPE_MATH_1(tgamma, "warpscope.tgamma")
WARPSCOPE_MATH_1(round, "warpscope.round")
WARPSCOPE_MATH_1(sqrt, "sqrt.rn")
WARPSCOPE_MATH_1(fabs, "abs")
WARPSCOPE_MATH_2(pow, "warpscope.pow")
WARPSCOPE_MATH_2(atan2, "warpscope.atan2")
WARPSCOPE_MATH_2(hypot, "warpscope.hypot")
WARPSCOPE_MATH_2(rhypot, "warpscope.rhypot")
WARPSCOPE_MATH_2(fmod, "warpscope.fmod")
WARPSCOPE_MATH_2(remainder, "warpscope.remainder")
WARPSCOPE_MATH_2(fdim, "warpscope.fdim")
WARPSCOPE_MATH_2(nextafter, "warpscope.nextafter")
WARPSCOPE_MATH_2(fmin, "min")
WARPSCOPE_MATH_2(fmax, "max")
WARPSCOPE_MATH_3(fma, "fma.rn")
WARPSCOPE_MATH_3(norm3d, "warpscope.norm3d")
WARPSCOPE_MATH_3(rnorm3d, "warpscope.rnorm3d")
WARPSCOPE_ROUNDING(floor, "rmi")
WARPSCOPE_ROUNDING(ceil, "rpi")
WARPSCOPE_ROUNDING(trunc, "rzi")
WARPSCOPE_ROUNDING(rint, "rni")
WARPSCOPE_ROUNDING(nearbyint, "rni")

// CUDA keeps this one in float.
WARPSCOPE_INLINE float pow(float x, int power) { return powf(x, power); }

#define WARPSCOPE_MATH_OTHERS(suffix, Real, kind, type)                                    \
  WARPSCOPE_BINARY(ldexp##suffix, "warpscope.ldexp" type, Real, kind, Real, kind, int, r)  \
  WARPSCOPE_BINARY(scalbn##suffix, "warpscope.ldexp" type, Real, kind, Real, kind, int, r) \
  WARPSCOPE_UNARY(ilogb##suffix, "warpscope.ilogb" type, int, r, Real, kind)               \
  WARPSCOPE_INLINE Real frexp##suffix(Real x, int* exponent) {                             \
    asm("warpscope.frexp" type " %0, %1, %2;" : "=" #kind(x), "=r"(*exponent) : #kind(x)); \
    return x;                                                                              \
  }                                                                                        \
  WARPSCOPE_INLINE Real copysign##suffix(Real x, Real sign) {                              \
    asm("copysign" type " %0, %1, %2;" : "=" #kind(x) : #kind(sign), #kind(x));            \
    return x;                                                                              \
  }                                                                                        \
  WARPSCOPE_INLINE Real modf##suffix(Real x, Real* whole) {                                \
    *whole = trunc(x);                                                                     \
    return copysign##suffix(__builtin_isinf(x) ? Real(0) : x - trunc(x), x);               \
  }                                                                                        \
  WARPSCOPE_INLINE void sincos##suffix(Real x, Real* sine, Real* cosine) {                 \
    *sine = sin(x), *cosine = cos(x);                                                      \
  }                                                                                        \
  WARPSCOPE_INLINE void sincospi##suffix(Real x, Real* sine, Real* cosine) {               \
    *sine = sinpi(x), *cosine = cospi(x);                                                  \
  }                                                                                        \
  WARPSCOPE_INLINE Real scalbln##suffix(Real x, long power) {                              \
    return ldexp##suffix(x, power < -9999 ? -9999 : power > 9999 ? 9999 : int(power));     \
  }                                                                                        \
  WARPSCOPE_INLINE long lrint##suffix(Real x) { return rint(x); }                          \
  WARPSCOPE_INLINE long lround##suffix(Real x) { return round(x); }                        \
  WARPSCOPE_INLINE long long llrint##suffix(Real x) { return rint(x); }                    \
  WARPSCOPE_INLINE long long llround##suffix(Real x) { return round(x); }

WARPSCOPE_MATH_OTHERS(f, float, f, ".f32")
WARPSCOPE_MATH_OTHERS(, float, f, ".f32")
WARPSCOPE_MATH_OTHERS(, double, d, ".f64")

#define WARPSCOPE_LENGTHS(suffix, Real)                                       \
  WARPSCOPE_INLINE Real norm##suffix(int count, const Real* sides) {          \
    double length = 0;                                                        \
    for (int i = 0; i < count; ++i) length = hypot(length, double(sides[i])); \
    return length;                                                            \
  }                                                                           \
  WARPSCOPE_INLINE Real rnorm##suffix(int count, const Real* sides) {         \
    return 1 / norm##suffix(count, sides);                                    \
  }                                                                           \
  WARPSCOPE_INLINE Real norm4d##suffix(Real x, Real y, Real z, Real w) {      \
    return hypot(norm3d(double(x), double(y), double(z)), double(w));         \
  }                                                                           \
  WARPSCOPE_INLINE Real rnorm4d##suffix(Real x, Real y, Real z, Real w) {     \
    return rhypot(norm3d(double(x), double(y), double(z)), double(w));        \
  }

WARPSCOPE_LENGTHS(f, float)
WARPSCOPE_LENGTHS(, double)

#define WARPSCOPE_MATH_TESTS(Real)                                         \
  WARPSCOPE_INLINE bool isnan(Real x) { return __builtin_isnan(x); }       \
  WARPSCOPE_INLINE bool isinf(Real x) { return __builtin_isinf(x); }       \
  WARPSCOPE_INLINE bool isfinite(Real x) { return __builtin_isfinite(x); } \
  WARPSCOPE_INLINE bool signbit(Real x) { return __builtin_signbit(x); }   \
  WARPSCOPE_INLINE Real abs(Real x) { return fabs(x); }

WARPSCOPE_MATH_TESTS(float)
WARPSCOPE_MATH_TESTS(double)

#define WARPSCOPE_REAL_EXTREMES(Result, A, B)                                  \
  WARPSCOPE_INLINE Result min(A x, B y) { return fmin(Result(x), Result(y)); } \
  WARPSCOPE_INLINE Result max(A x, B y) { return fmax(Result(x), Result(y)); }

WARPSCOPE_REAL_EXTREMES(float, float, float)
WARPSCOPE_REAL_EXTREMES(double, double, double)
WARPSCOPE_REAL_EXTREMES(double, float, double)
WARPSCOPE_REAL_EXTREMES(double, double, float)

WARPSCOPE_INLINE float fdividef(float x, float y) { return x / y; }
WARPSCOPE_INLINE float nanf(const char*) { return NAN; }
WARPSCOPE_INLINE double nan(const char*) { return NAN; }
