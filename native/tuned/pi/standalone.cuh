// The data of Monte Carlo pi: two totals.
#pragma once

#include "gpu/standalone/support.cuh"
#include "tuned/pi/tiling.h"

namespace ws::pi {

constexpr int kHits = 0;
constexpr int kDrawn = 1;

struct Pi {
  int64_t samples = run::samples;
  uint64_t seed = run::seed;
  Buffer counters{2 * 8, 0};

  template <class Launch>
  void launchAndPrint(Launch launch) {
    launch();
    const std::vector<long long> totals = counters.download<long long>();
    std::printf("hits %lld\ndrawn %lld\nestimate %.9f\n", totals[kHits], totals[kDrawn],
                4.0 * totals[kHits] / samples);
  }
};

}  // namespace ws::pi
