// Launches a kernel with the block and grid of the run.
#pragma once

#include <algorithm>

#include "gpu/kernel/counter.h"
#include "gpu/standalone/support.cuh"

namespace ws {

struct Launcher {
  // A grid beyond CUDA's limits runs in pieces, and each is told which block is its first.
  template <class Kernel, class... Args>
  void kernel(Kernel function, Args... args) {
    constexpr int64_t kWidest = 2147483647, kTallest = 65535;
    CHECK(cudaFuncSetAttribute(function, cudaFuncAttributeMaxDynamicSharedMemorySize, sharedBytes));
    for (int64_t y = 0; y < run::gridY; y += kTallest) {
      for (int64_t x = 0; x < run::gridX; x += kWidest) {
        const dim3 grid(std::min(run::gridX - x, kWidest), std::min(run::gridY - y, kTallest));
        function<<<grid, dim3(run::blockX, run::blockY), sharedBytes>>>(Index2{x, y}, args...);
        CHECK(cudaGetLastError());
      }
    }
  }

  template <class Kernel, class... Args>
  void prepare(Kernel function, int64_t blocks, int threads, Args... args) {
    function<<<blocks, threads>>>(args...);
    CHECK(cudaGetLastError());
  }

  template <class Kernel, class... Args>
  void finish(Kernel function, int64_t blocks, int threads, Args... args) {
    prepare(function, blocks, threads, args...);
  }

  Geometry geometry() { return {{run::blockX, run::blockY}, {run::gridX, run::gridY}}; }

  // Warpscope can do the work in chunks, between its copies. This program has one.
  Range chunk(int64_t items) { return {0, items}; }

  int sharedBytes = 0;
  void share(int bytes) { sharedBytes = bytes; }

  int capability() {
    int major = 0, minor = 0;
    CHECK(cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, 0));
    CHECK(cudaDeviceGetAttribute(&minor, cudaDevAttrComputeCapabilityMinor, 0));
    return 10 * major + minor;
  }

  Counter counter(Buffer& totals, int slot) {
    return Counter{static_cast<unsigned long long*>(totals.data) + slot};
  }
  Counter auditCounter(Buffer& totals, int slot) { return counter(totals, slot); }
};

template <class T>
const T* input(Launcher&, Buffer& buffer) {
  return static_cast<T*>(buffer.data);
}
template <class T>
T* output(Launcher&, Buffer& buffer) {
  return static_cast<T*>(buffer.data);
}
template <class T>
T* address(Launcher& on, Buffer& buffer) {
  return output<T>(on, buffer);
}

template <class T>
WS_ANYWHERE T* movedTo(T* /*output*/, T* address) {
  return address;
}

// Stores four cells as one 16-byte vector.
template <class T, class Vector>
__device__ __forceinline__ void store4(T* cells, int64_t index, Vector four) {
  *reinterpret_cast<Vector*>(cells + index) = four;
}

// Warpscope's timeline hooks in here. This program has none.
struct BlockClock {
  __device__ explicit BlockClock(const void*) {}
};

template <class Problem>
int repeatRun(void (*launch)(Launcher&, Problem&)) {
  Problem problem;
  Launcher on;
  const auto launchOnce = [&] { launch(on, problem); };
  problem.launchAndPrint(launchOnce);
  timeMoreLaunches(launchOnce);
  return 0;
}

}  // namespace ws
