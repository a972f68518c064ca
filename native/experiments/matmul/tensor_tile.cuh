// One block's 128×128 tile of C: which it is, and how its sums are scaled back and stored.
#pragma once

#include "experiments/matmul/tensor_split.cuh"

namespace ws::matmul {

struct TensorTile {
  // The tile is this panel of A times this panel of B.
  int64_t panelA;
  int64_t panelB;

  // Blocks go down a band of 12 tiles before they go across. Those that run together then cover a
  // square, and need the fewest panels from beyond the L2 cache.
  __device__ TensorTile(const Factors& factors, int64_t block) {
    constexpr int64_t kBand = 12;
    const int64_t perBand = kBand * ceilDiv(factors.b.lines, kPanelLines);
    const int64_t first = block / perBand * kBand;
    const int64_t height = min(kBand, ceilDiv(factors.a.lines, kPanelLines) - first);
    panelA = first + block % perBand % height;
    panelB = block % perBand / height;
  }

  // Tensor cores leave a 16×8 piece of the tile spread over a warp. Each lane has two neighbouring
  // cells, and the two that lie 8 rows below them.
  template <class Output>
  __device__ __forceinline__ void store(const Factors& factors, Output c, int pieceRow,
                                        int pieceCol, const float* sums) const {
    const auto& [a, b] = factors;
    const int lane = threadIdx.x % 32;
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      const int64_t row = panelA * kPanelLines + pieceRow + lane / 4 + i / 2 * 8;
      const int64_t col = panelB * kPanelLines + pieceCol + lane % 4 * 2 + i % 2;
      // Past 2⁻²⁵⁰, every sum ends as zero anyway.
      const float cell = scaled(sums[i], max(-250, -a.scale(row) - b.scale(col)));
      if (row < a.lines && col < b.lines) c[row * b.lines + col] = cell;
    }
  }
};

__device__ __forceinline__ unsigned sharedAddress(const void* pointer) {
  return static_cast<unsigned>(__cvta_generic_to_shared(pointer));
}

}  // namespace ws::matmul
