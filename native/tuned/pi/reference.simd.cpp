// The count that every variant must match. It follows the definition word for word, and shares
// nothing with the variants but Philox itself.
#include "tuned/pi/reference.h"

#include <cmath>

#include "core/philox.h"

namespace ws::pi::WS_SIMD_LEVEL {

// `samples` must start at an even number, and be fewer than 2³¹.
HitCounts referenceHits(uint64_t seed, Range samples) {
  int hits = 0, fewest = 0, most = 0;
  const auto count = [&](uint32_t xWord, uint32_t yWord) {
    const float x = static_cast<float>(xWord) * 0x1p-32f;
    const float y = static_cast<float>(yWord) * 0x1p-32f;
    const float pastRim = std::fma(x, x, std::fma(y, y, -1.0f));
    hits += pastRim < 0 ? 1 : 0;
    fewest += pastRim < -kRimRounding ? 1 : 0;
    most += pastRim < kRimRounding ? 1 : 0;
  };
  for (int64_t pair = samples.begin / 2; pair < samples.end / 2; ++pair) {
    const Words4 words = streamWords(seed, 0, pair);
    count(words.x, words.y);
    count(words.z, words.w);
  }
  const Words4 last = streamWords(seed, 0, samples.end / 2);
  if (samples.end % 2 == 1) count(last.x, last.y);
  return {hits, fewest, most};
}

}  // namespace ws::pi::WS_SIMD_LEVEL
