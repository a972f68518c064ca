// What a kernel sees of the harness.
#pragma once

#include "core/range.h"

namespace ws {

// CUDA's built-in variables, as an argument, so that the CPU can replay a kernel too. They are 64
// bits wide, and blockIdx counts across the whole grid even when it runs as several launches.
struct Thread {
  Index2 gridDim;
  Index2 blockIdx;
  Index2 blockDim;
  Index2 threadIdx;

  // This thread's number among all threads of the grid.
  WS_ANYWHERE int64_t rank() const {
    const int64_t block = blockIdx.y * gridDim.x + blockIdx.x;
    return (block * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  }
};

// A 64-bit total that many threads add to. A null counter is one that nobody will read.
struct Counter {
  unsigned long long* total;

  WS_ANYWHERE void add(unsigned long long amount) const {
#ifdef __CUDA_ARCH__
    if (total) atomicAdd(total, amount);
#else
    *total += amount;  // A replay gives each core its own total.
#endif
  }
};

// An output is a plain pointer when a kernel is timed, and a stand-in that watches each store when
// it is traced or replayed. This moves either kind to an address that was read from memory.
template <class T>
WS_ANYWHERE T* movedTo(T* /*output*/, T* address) {
  return address;
}

}  // namespace ws
