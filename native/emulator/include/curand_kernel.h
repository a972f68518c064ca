// cuRAND's generators XORWOW and Philox. The whole numbers and uniform floats are cuRAND's own.
// The normal ones may differ in their last digits, as sine and logarithm do between devices.
#pragma once

#include "cuda_runtime.h"
#include "warpscope/generators.h"

namespace warpscope {

// Above 0, and up to 1.
WARPSCOPE_INLINE float uniform(unsigned word) { return word * 0x1p-32f + 0x1p-33f; }
WARPSCOPE_INLINE double uniform(unsigned low, unsigned high) {
  return (low ^ static_cast<unsigned long long>(high) << 21) * 0x1p-53 + 0x1p-54;
}

// Box and Muller's two normal numbers from two uniform ones.
template <class Pair, class Real>
WARPSCOPE_INLINE Pair normalPair(Real first, Real second) {
  const Real radius = sqrt(-2 * log(first));
  return {radius * sinpi(2 * second), radius * cospi(2 * second)};
}

}  // namespace warpscope

template <class State>
WARPSCOPE_INLINE float curand_uniform(State* state) {
  return warpscope::uniform(curand(state));
}

WARPSCOPE_INLINE double curand_uniform_double(curandStateXORWOW* state) {
  const unsigned low = curand(state);
  return warpscope::uniform(low, curand(state));
}

WARPSCOPE_INLINE double curand_uniform_double(curandStatePhilox4_32_10* state) {
  return curand(state) * 0x1p-32 + 0x1p-32;
}

WARPSCOPE_INLINE float4 curand_uniform4(curandStatePhilox4_32_10* state) {
  return {curand_uniform(state), curand_uniform(state), curand_uniform(state),
          curand_uniform(state)};
}

template <class State>
WARPSCOPE_INLINE double2 curand_uniform2_double(State* state) {
  const uint4 words{curand(state), curand(state), curand(state), curand(state)};
  return {warpscope::uniform(words.x, words.y), warpscope::uniform(words.z, words.w)};
}

template <class State>
WARPSCOPE_INLINE float2 curand_normal2(State* state) {
  const float first = curand_uniform(state);
  return warpscope::normalPair<float2>(first, curand_uniform(state));
}

template <class State>
WARPSCOPE_INLINE double2 curand_normal2_double(State* state) {
  const double2 pair = curand_uniform2_double(state);
  return warpscope::normalPair<double2>(pair.x, pair.y);
}

WARPSCOPE_INLINE float4 curand_normal4(curandStatePhilox4_32_10* state) {
  const float2 first = curand_normal2(state), second = curand_normal2(state);
  return {first.x, first.y, second.x, second.y};
}

// Every other call takes the number that the one before it left over.
#define WARPSCOPE_NORMAL(suffix, Real, spare)                                                    \
  template <class State>                                                                         \
  WARPSCOPE_INLINE Real curand_normal##suffix(State* state) {                                    \
    state->spare.isKept = !state->spare.isKept;                                                  \
    if (!state->spare.isKept) return state->spare.value;                                         \
    const auto pair = curand_normal2##suffix(state);                                             \
    state->spare.value = pair.y;                                                                 \
    return pair.x;                                                                               \
  }                                                                                              \
  template <class State>                                                                         \
  WARPSCOPE_INLINE Real curand_log_normal##suffix(State* state, Real mean, Real deviation) {     \
    return exp(mean + deviation * curand_normal##suffix(state));                                 \
  }                                                                                              \
  template <class State>                                                                         \
  WARPSCOPE_INLINE Real##2 curand_log_normal2##suffix(State* state, Real mean, Real deviation) { \
    const Real##2 pair = curand_normal2##suffix(state);                                          \
    return {exp(mean + deviation * pair.x), exp(mean + deviation * pair.y)};                     \
  }

WARPSCOPE_NORMAL(, float, spareFloat)
WARPSCOPE_NORMAL(_double, double, spareDouble)

WARPSCOPE_INLINE float4 curand_log_normal4(curandStatePhilox4_32_10* state, float mean,
                                           float deviation) {
  const float2 first = curand_log_normal2(state, mean, deviation);
  const float2 second = curand_log_normal2(state, mean, deviation);
  return {first.x, first.y, second.x, second.y};
}
