// Sample i is a dart thrown with words 2i and 2i + 1 of stream 0, so one Philox counter throws two.
#pragma once

#include <cmath>

#include "core/philox.h"

namespace ws::pi {

constexpr uint32_t kStream = 0;

// With x and y the words scaled into [0, 1], a hit is fma(x, x, fma(y, y, -1)) < 0. Scaling by a
// power of two changes no rounding, so we scale the radius instead, and save two multiplications.
constexpr float kRadiusSquared = 0x1p64f;

// Negative inside the quarter circle.
WS_ANYWHERE float pastRim(uint32_t xWord, uint32_t yWord) {
  const auto x = static_cast<float>(xWord);
  const auto y = static_cast<float>(yWord);
  return fmaf(x, x, fmaf(y, y, -kRadiusSquared));
}

WS_ANYWHERE bool isHit(uint32_t xWord, uint32_t yWord) { return pastRim(xWord, yWord) < 0; }

WS_ANYWHERE bool sampleHits(uint64_t seed, int64_t sample) {
  const Words4 words = streamWords(seed, kStream, sample / 2);
  return sample % 2 == 0 ? isHit(words.x, words.y) : isHit(words.z, words.w);
}

}  // namespace ws::pi
