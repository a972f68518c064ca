#pragma once

#include "core/range.h"

namespace ws {

// A 64-bit total that many threads add to. A null counter is one that nobody will read.
struct Counter {
  unsigned long long* total;

  __device__ void add(unsigned long long amount) const {
    if (total) atomicAdd(total, amount);
  }
};

}  // namespace ws
