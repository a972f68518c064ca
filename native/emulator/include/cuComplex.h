// Complex numbers, with the real part in x and the imaginary one in y.
#pragma once

#include "cuda_runtime.h"

// A quotient is scaled first, so that no square overflows.
#define WARPSCOPE_COMPLEX(Complex, Real, suffix)                                                   \
  using Complex = Real##2;                                                                         \
  WARPSCOPE_INLINE Complex make_##Complex(Real x, Real y) { return {x, y}; }                       \
  WARPSCOPE_INLINE Real cuCreal##suffix(Complex z) { return z.x; }                                 \
  WARPSCOPE_INLINE Real cuCimag##suffix(Complex z) { return z.y; }                                 \
  WARPSCOPE_INLINE Real cuCabs##suffix(Complex z) { return hypot##suffix(z.x, z.y); }              \
  WARPSCOPE_INLINE Complex cuConj##suffix(Complex z) { return {z.x, -z.y}; }                       \
  WARPSCOPE_INLINE Complex cuCadd##suffix(Complex a, Complex b) { return {a.x + b.x, a.y + b.y}; } \
  WARPSCOPE_INLINE Complex cuCsub##suffix(Complex a, Complex b) { return {a.x - b.x, a.y - b.y}; } \
  WARPSCOPE_INLINE Complex cuCmul##suffix(Complex a, Complex b) {                                  \
    return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};                                         \
  }                                                                                                \
  WARPSCOPE_INLINE Complex cuCfma##suffix(Complex a, Complex b, Complex c) {                       \
    return cuCadd##suffix(cuCmul##suffix(a, b), c);                                                \
  }                                                                                                \
  WARPSCOPE_INLINE Complex cuCdiv##suffix(Complex a, Complex b) {                                  \
    const Real scale = fabs##suffix(b.x) + fabs##suffix(b.y);                                      \
    const Complex small{b.x / scale, -b.y / scale};                                                \
    const Complex product = cuCmul##suffix({a.x / scale, a.y / scale}, small);                     \
    const Real square = small.x * small.x + small.y * small.y;                                     \
    return {product.x / square, product.y / square};                                               \
  }

WARPSCOPE_COMPLEX(cuFloatComplex, float, f)
WARPSCOPE_COMPLEX(cuDoubleComplex, double, )

using cuComplex = cuFloatComplex;
WARPSCOPE_INLINE cuComplex make_cuComplex(float x, float y) { return {x, y}; }
WARPSCOPE_INLINE cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex z) { return {z.x, z.y}; }
WARPSCOPE_INLINE cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex z) {
  return {float(z.x), float(z.y)};
}
