#pragma once

#include <cstdint>

// Marks a function that both the GPU and the CPU run.
#ifdef __CUDACC__
#define WS_ANYWHERE __host__ __device__ __forceinline__
#else
#define WS_ANYWHERE inline
#endif

namespace ws {

// The half-open interval [begin, end).
struct Range {
  int64_t begin = 0;
  int64_t end = 0;

  int64_t size() const { return end - begin; }
};

// A block's or grid's shape, or a position in one. x runs along columns.
struct Index2 {
  int64_t x = 0;
  int64_t y = 0;
};

struct Geometry {
  Index2 block;
  Index2 grid;
};

// A lattice over the output: point (i, j) stands for the rowStep by colStep cells that start at
// (row + i * rowStep, col + j * colStep).
struct Window {
  int64_t row = 0;
  int64_t col = 0;
  int64_t rowStep = 1;
  int64_t colStep = 1;
  int64_t height = 0;
  int64_t width = 0;
};

WS_ANYWHERE constexpr int64_t ceilDiv(int64_t value, int64_t divisor) {
  return (value + divisor - 1) / divisor;
}

}  // namespace ws
