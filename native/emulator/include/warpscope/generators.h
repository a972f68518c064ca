// The streams of whole numbers behind curand_kernel.h.
#pragma once

#include "core/philox.h"
#include "warpscope/keywords.h"
#include "warpscope/vectors.h"

namespace warpscope {

template <class Real>
struct Spare {
  Real value;
  int isKept;
};

constexpr unsigned kWeylStep = 362437;

}  // namespace warpscope

// Marsaglia, "Xorshift RNGs", 2003: five words of xorshift, plus a counter.
struct curandStateXORWOW {
  unsigned d, v[5];
  warpscope::Spare<float> spareFloat;
  warpscope::Spare<double> spareDouble;
};
using curandStateXORWOW_t = curandStateXORWOW;
using curandState_t = curandStateXORWOW;
using curandState = curandStateXORWOW;

WARPSCOPE_INLINE unsigned curand(curandStateXORWOW* state) {
  unsigned* v = state->v;
  const unsigned oldest = v[0] ^ v[0] >> 2;
  v[0] = v[1], v[1] = v[2], v[2] = v[3], v[3] = v[4];
  v[4] ^= v[4] << 4 ^ oldest ^ oldest << 1;
  return v[4] + (state->d += warpscope::kWeylStep);
}

namespace warpscope {

// A subsequence is 2⁶⁷ numbers long, after which the counter is where it was.
WARPSCOPE_INLINE void skip(curandStateXORWOW* state, unsigned long long subsequences,
                           unsigned long long numbers) {
  unsigned* v = state->v;
  asm("warpscope.xorwow_skip {%0, %1, %2, %3, %4}, {%0, %1, %2, %3, %4}, %5, %6;"
      : "+r"(v[0]), "+r"(v[1]), "+r"(v[2]), "+r"(v[3]), "+r"(v[4])
      : "l"(subsequences), "l"(numbers));
  state->d += kWeylStep * unsigned(numbers);
}

}  // namespace warpscope

// Marsaglia's starting words, stirred with the halves of the seed.
WARPSCOPE_INLINE void curand_init(unsigned long long seed, unsigned long long subsequence,
                                  unsigned long long offset, curandStateXORWOW* state) {
  const unsigned low = (unsigned(seed) ^ 0xaad26b49) * 1099087573;
  const unsigned high = (unsigned(seed >> 32) ^ 0xf7dcefdd) * 2591861531u;
  *state = {6615241 + low + high,
            {123456789 + low, 362436069 ^ low, 521288629 + high, 88675123 ^ high, 5783321 + low}};
  warpscope::skip(state, subsequence, offset);
}

struct curandStatePhilox4_32_10 {
  unsigned long long seed, subsequence, group;
  // The four numbers of `group`, and how many of them have been drawn.
  ws::Words4 words;
  unsigned drawn;
  warpscope::Spare<float> spareFloat;
  warpscope::Spare<double> spareDouble;
};
using curandStatePhilox4_32_10_t = curandStatePhilox4_32_10;

namespace warpscope {

WARPSCOPE_INLINE void skip(curandStatePhilox4_32_10* state, unsigned long long subsequences,
                           unsigned long long numbers) {
  const unsigned drawn = state->drawn + numbers % 4;
  const unsigned long long group = state->group + numbers / 4 + drawn / 4;
  const unsigned long long subsequence = state->subsequence + subsequences + (group < state->group);
  state->subsequence = subsequence, state->group = group, state->drawn = drawn % 4;
  state->words = ws::philox(
      {unsigned(group), unsigned(group >> 32), unsigned(subsequence), unsigned(subsequence >> 32)},
      state->seed);
}

}  // namespace warpscope

WARPSCOPE_INLINE void curand_init(unsigned long long seed, unsigned long long subsequence,
                                  unsigned long long offset, curandStatePhilox4_32_10* state) {
  *state = {seed};
  warpscope::skip(state, subsequence, offset);
}

WARPSCOPE_INLINE unsigned curand(curandStatePhilox4_32_10* state) {
  const ws::Words4 words = state->words;
  const unsigned drawn = state->drawn++;
  if (drawn == 3) warpscope::skip(state, 0, 0);
  return drawn == 0 ? words.x : drawn == 1 ? words.y : drawn == 2 ? words.z : words.w;
}

WARPSCOPE_INLINE uint4 curand4(curandStatePhilox4_32_10* state) {
  return {curand(state), curand(state), curand(state), curand(state)};
}

template <class State>
WARPSCOPE_INLINE void skipahead(unsigned long long numbers, State* state) {
  warpscope::skip(state, 0, numbers);
}

template <class State>
WARPSCOPE_INLINE void skipahead_sequence(unsigned long long subsequences, State* state) {
  warpscope::skip(state, subsequences, 0);
}
