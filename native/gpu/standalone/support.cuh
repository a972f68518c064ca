// Checked calls, buffers and a timer.
#pragma once

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <type_traits>
#include <vector>

#include "core/range.h"

#define CHECK(call)                                                                            \
  do {                                                                                         \
    if (const cudaError_t status = (call); status != cudaSuccess) {                            \
      std::fprintf(stderr, "%s: %s (line %d)\n", #call, cudaGetErrorString(status), __LINE__); \
      std::exit(1);                                                                            \
    }                                                                                          \
  } while (0)

namespace ws {

// Memory that a kernel can reach. It starts with every byte set to `byte`.
struct Buffer {
  Buffer(int64_t size, int byte, bool managed = false) : bytes(size) {
    CHECK(managed ? cudaMallocManaged(&data, bytes) : cudaMalloc(&data, bytes));
    CHECK(cudaMemset(data, byte, bytes));
  }
  Buffer(const Buffer&) = delete;
  ~Buffer() { cudaFree(data); }

  template <class T>
  void upload(const std::vector<T>& cells) {
    CHECK(cudaMemcpy(data, cells.data(), bytes, cudaMemcpyDefault));
  }

  template <class T>
  std::vector<T> download() const {
    std::vector<T> cells(bytes / sizeof(T));
    CHECK(cudaMemcpy(cells.data(), data, bytes, cudaMemcpyDefault));
    return cells;
  }

  void* data = nullptr;
  size_t bytes;
};

// A launch returns before its kernel has run, so only events on the GPU itself can time it.
template <class Work>
float timeOnGpu(Work work) {
  cudaEvent_t start, stop;
  CHECK(cudaEventCreate(&start));
  CHECK(cudaEventCreate(&stop));
  CHECK(cudaEventRecord(start));
  work();
  CHECK(cudaEventRecord(stop));
  CHECK(cudaEventSynchronize(stop));
  float ms = 0;
  CHECK(cudaEventElapsedTime(&ms, start, stop));
  CHECK(cudaEventDestroy(start));
  CHECK(cudaEventDestroy(stop));
  return ms;
}

template <class Launch>
void timeMoreLaunches(Launch launch) {
  constexpr int kLaunches = 5;
  const float ms = timeOnGpu([&] {
    for (int i = 0; i < kLaunches; ++i) launch();
  });
  std::printf("%d more launches took %.4f ms each\n", kLaunches, ms / kLaunches);
}

}  // namespace ws
