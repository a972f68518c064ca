// The device's headers beside the system's C library. Each name of that library gets an overload
// for the device, which must be declared first: or clang takes the constexpr ones in <cmath> for
// the device's too.
#pragma once

#include "../../../include/warpscope/vectors.h"

#pragma push_macro("WARPSCOPE_INLINE")
#undef WARPSCOPE_INLINE
#define WARPSCOPE_INLINE __device__ inline __attribute__((always_inline, nodebug))
// Systems differ in this type.
#define clock_t warpscope_clock_t
#include "../../../include/cuda_runtime.h"
#undef clock_t
#pragma pop_macro("WARPSCOPE_INLINE")

#undef NULL
#undef offsetof
#undef assert
#undef INFINITY
#undef NAN
#undef HUGE_VALF
#undef HUGE_VAL

// The engine finds such variables by their section, and keeps the host's copy in step.
#undef __managed__
#ifdef __CUDA_ARCH__
#define __managed__ __attribute__((device, section("warpscope_managed")))
#else
#define __managed__ __attribute__((device))
#endif

#define __NVCC__ 1
#define __CUDACC_VER_MAJOR__ 12
#define __CUDACC_VER_MINOR__ 0

namespace std {
// clang-format off
using ::exp, ::exp2, ::expm1, ::log, ::log2, ::log10, ::log1p, ::logb, ::sin;
using ::cos, ::tan, ::asin, ::acos, ::atan, ::sinh, ::cosh, ::tanh, ::asinh;
using ::acosh, ::atanh, ::cbrt, ::erf, ::erfc, ::lgamma, ::tgamma, ::round, ::sqrt;
using ::fabs, ::pow, ::atan2, ::hypot, ::fmod, ::remainder, ::fdim, ::nextafter, ::fmin;
using ::fmax, ::fma, ::floor, ::ceil, ::trunc, ::rint, ::nearbyint, ::ldexp, ::scalbn;
using ::ilogb, ::frexp, ::copysign, ::modf, ::lrint, ::lround, ::llrint, ::llround;
using ::isnan, ::isinf, ::isfinite, ::signbit, ::abs;
// clang-format on
}  // namespace std

// nvcc includes these unasked, and programs have come to rely on it.
#include <assert.h>
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <cmath>
#include <cstdlib>
#include <new>

// What assert() calls in the C libraries of Linux and macOS.
#define WARPSCOPE_ON_DEVICE __device__ inline __attribute__((always_inline, nodebug))
WARPSCOPE_ON_DEVICE void __assert_fail(const char* condition, const char* file, unsigned line,
                                       const char* function) {
  __assertfail(condition, file, line, function, 1);
}
WARPSCOPE_ON_DEVICE void __assert_rtn(const char* function, const char* file, int line,
                                      const char* condition) {
  __assertfail(condition, file, line, function, 1);
}

// CUDA gives the host these too.
#define WARPSCOPE_HOST_EXTREMES(Result, A, B)                           \
  inline Result min(A x, B y) { return (Result)x < (Result)y ? x : y; } \
  inline Result max(A x, B y) { return (Result)x > (Result)y ? x : y; }
#define WARPSCOPE_HOST_WHOLE(Type)                                     \
  WARPSCOPE_HOST_EXTREMES(Type, Type, Type)                            \
  WARPSCOPE_HOST_EXTREMES(unsigned Type, unsigned Type, unsigned Type) \
  WARPSCOPE_HOST_EXTREMES(unsigned Type, Type, unsigned Type)          \
  WARPSCOPE_HOST_EXTREMES(unsigned Type, unsigned Type, Type)

WARPSCOPE_HOST_WHOLE(int)
WARPSCOPE_HOST_WHOLE(long)
WARPSCOPE_HOST_WHOLE(long long)
WARPSCOPE_HOST_EXTREMES(float, float, float)
WARPSCOPE_HOST_EXTREMES(double, double, double)
WARPSCOPE_HOST_EXTREMES(double, float, double)
WARPSCOPE_HOST_EXTREMES(double, double, float)
inline float rsqrtf(float x) { return 1 / sqrtf(x); }
inline double rsqrt(double x) { return 1 / sqrt(x); }
