#pragma once

#include "core/range.h"

namespace ws::pi {

// The tiling of `tuned` and `library`. A pair is the two samples of one Philox counter.
inline constexpr int kThreads = 256;

// A power of two: small enough to make blocks for every SM, large enough to hide a block's start.
inline int pairsPerThread(int64_t samples) {
  constexpr int64_t kEnoughBlocks = 4096;
  int pairs = 1;
  while (pairs < 512 && samples / (int64_t{4} * kThreads * pairs) >= kEnoughBlocks) pairs *= 2;
  return pairs;
}

}  // namespace ws::pi
