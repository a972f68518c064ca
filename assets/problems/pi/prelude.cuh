// What a user's own kernel sees before its first line.
#include "core/philox.h"

// Darts 2j and 2j + 1, as (x, y) and (z, w), for the price of one.
__device__ inline float4 dartPair(uint64_t seed, int64_t j) {
  // A comment in the PTX, which tells that the kernel throws our darts and not its own.
  asm("// warpscope_random_stream" : "+l"(seed));
  const ws::Words4 words = ws::streamWords(seed, 0, j);
  constexpr float kScale = 0x1p-32f;
  return {words.x * kScale, words.y * kScale, words.z * kScale, words.w * kScale};
}

__device__ inline float2 dart(uint64_t seed, int64_t i) {
  const float4 pair = dartPair(seed, i / 2);
  return i % 2 == 0 ? float2{pair.x, pair.y} : float2{pair.z, pair.w};
}
