#pragma once

#include "core/range.h"

namespace ws::pi {

// Two sound ways to compute x² + y² - 1 in float32, with a square root or without, differ by less.
constexpr float kRimRounding = 0x1p-21f;

// The hits among some darts, and how far the darts within rounding of the rim could move that.
struct HitCounts {
  int64_t hits = 0;
  int64_t fewest = 0;
  int64_t most = 0;

  void add(const HitCounts& other) {
    hits += other.hits;
    fewest += other.fewest;
    most += other.most;
  }
};

// Counts with the plainest of kernels. Only in a build with CUDA.
HitCounts countHitsOnGpu(uint64_t seed, Range someSamples);

}  // namespace ws::pi
