// What one warp's access costs. These rules give the counts of NVIDIA's profiler on an H100.
#pragma once

#include "emulator/machine/observer.h"

namespace ws::emulator {

struct AccessCost {
  // Sectors in global memory, and wavefronts in shared memory.
  int cost = 0;
  // The least that the same bytes could cost.
  int ideal = 0;
  // The wavefronts that two words in one bank have added.
  int conflicts = 0;
  // The lanes whose address an earlier lane has too.
  int repeats = 0;
};

AccessCost costOf(const MemoryEvent& event);

}  // namespace ws::emulator
