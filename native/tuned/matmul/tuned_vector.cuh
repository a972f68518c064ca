// With one row or one column in C, each cell of the large matrix is used just once. Tiles cannot
// save any loads then, and all that counts is to have many loads under way, from many threads.
// So several threads share each cell of C, and add up their sums at the end.
//
// Cost: the large matrix is read once, so memory sets the pace.
#pragma once

#include "tuned/matmul/parts.cuh"
#include "tuned/matmul/tuned_tilings.h"

namespace ws::matmul {

// Lanes read neighbouring cells of the large matrix: across B for one row, along A for one column.
template <int kChoice, class Output>
__global__ void __launch_bounds__(1024, 1)
    multiplyVector(Index2 firstBlock, const float* __restrict__ a, const float* __restrict__ b,
                   Output c, int64_t m, int64_t n, int k, Parts parts) {
  const BlockClock clock(c);
  constexpr Tiling kTiling = kVectorTilings[kChoice];
  constexpr bool kIsRow = kTiling.rows == 1;
  constexpr int kCells = kTiling.rows * kTiling.cols;
  constexpr int kSharers = kIsRow ? kTiling.block.y : kTiling.block.x;
  constexpr int kDepth = kTiling.depth;
  constexpr int kLoads = kDepth / kSharers;
  const int mine = kIsRow ? threadIdx.x : threadIdx.y;
  const int sharer = kIsRow ? threadIdx.y : threadIdx.x;

  const auto [tile, part] = placeOf(firstBlock, kIsRow ? 1 : ceilDiv(m, kCells));
  const int64_t cell = (kIsRow ? tile.x : tile.y) * kCells + mine;
  const bool exists = cell < (kIsRow ? n : m);
  const float* row = kIsRow ? a : a + cell * k;
  const float* column = kIsRow ? b + cell : b;
  const int64_t stride = kIsRow ? n : 1;

  const int steps = (k + kDepth - 1) / kDepth;
  const int end = exists ? min(k, parts.firstStep(part + 1, steps) * kDepth) : 0;
  float sum = 0;
  for (int first = parts.firstStep(part, steps) * kDepth + sharer; first < end; first += kDepth) {
    float x[kLoads], y[kLoads];
    const float* from = column + first * stride;
#pragma unroll
    for (int i = 0; i < kLoads; ++i, from += kSharers * stride) {
      const bool inside = i * kSharers < end - first;
      x[i] = inside ? (row + first)[i * kSharers] : 0;
      y[i] = inside ? *from : 0;
    }
#pragma unroll
    for (int i = 0; i < kLoads; ++i) sum += x[i] * y[i];
  }

  __shared__ float sums[kSharers][kCells];
  sums[sharer][mine] = sum;
  __syncthreads();
  if (sharer != 0 || !exists) return;
  for (int other = 1; other < kSharers; ++other) sum += sums[other][mine];
  parts.target(part, c)[cell] = sum;
}

}  // namespace ws::matmul
