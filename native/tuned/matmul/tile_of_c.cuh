// Where one block's sums go. A tile at an edge hangs over C, and what hangs over is dropped.
#pragma once

#include "gpu/cuda/kernel_run.cuh"

namespace ws::matmul {

// How many of a tile's `size` rows or columns exist, if it starts at `first`.
__device__ __forceinline__ int existing(int64_t first, int size, int64_t all) {
  return static_cast<int>(min(all - first, int64_t{size}));
}

template <class Output>
struct TileOfC {
  Output c;
  int64_t n;
  Index2 corner;
  int rows;
  int cols;

  __device__ int64_t indexOf(int row, int col) const {
    return (corner.y + row) * n + corner.x + col;
  }

  // Four neighbouring cells. They go as one vector if every row starts on a 16-byte boundary.
  __device__ __forceinline__ void store(int row, int col, float4 four) const {
    if (row >= rows || col >= cols) return;
    const int64_t index = indexOf(row, col);
    if (n % 4 == 0) return store4(c, index, four);
    c[index] = four.x;
    if (col + 1 < cols) c[index + 1] = four.y;
    if (col + 2 < cols) c[index + 2] = four.z;
    if (col + 3 < cols) c[index + 3] = four.w;
  }
};

}  // namespace ws::matmul
