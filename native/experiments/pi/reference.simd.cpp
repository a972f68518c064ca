// The count that every variant must match. It follows the definition word for word, and shares
// nothing with the variants but Philox itself.
#include <cmath>

#include "harness/philox.h"

namespace ws::pi::WS_SIMD_LEVEL {
namespace {

int hit(uint32_t xWord, uint32_t yWord) {
  const float x = static_cast<float>(xWord) * 0x1p-32f;
  const float y = static_cast<float>(yWord) * 0x1p-32f;
  return std::fma(x, x, std::fma(y, y, -1.0f)) < 0 ? 1 : 0;
}

}  // namespace

// `samples` must start at an even number.
int64_t referenceHits(uint64_t seed, Range samples) {
  int64_t hits = 0;
  for (int64_t pair = samples.begin / 2; pair < samples.end / 2; ++pair) {
    const Words4 words = streamWords(seed, 0, pair);
    hits += hit(words.x, words.y) + hit(words.z, words.w);
  }
  const Words4 last = streamWords(seed, 0, samples.end / 2);
  return samples.end % 2 == 1 ? hits + hit(last.x, last.y) : hits;
}

}  // namespace ws::pi::WS_SIMD_LEVEL
