// Each thread computes 16 cells, one below the other, in registers. For each column of the weights
// it loads a column of `in` once, and every cell of that serves up to 2 × radius + 1 of its sums.
// The columns beside it are those of the neighbouring threads, so the cache has them already, and
// there is no need of shared memory or a barrier. The radius is a template's, so the loops unroll.
//
// Cost: 8 bytes of memory for each cell. At radius 1, 4 loads in place of `naive`'s 18.
#include "gpu/cuda/kernel_run.cuh"
#include "tuned/stencil/stencil.h"

namespace ws::stencil {
namespace {

// Only a block at an edge has to check its cells.
template <int kRadius, bool kInside>
__device__ __forceinline__ void blurColumn(const float* __restrict__ in,
                                           const float* __restrict__ weights,
                                           float* __restrict__ out, int64_t rows, int64_t cols,
                                           int64_t top, int64_t col) {
  constexpr int kWidth = 2 * kRadius + 1;
  float sums[kRowsPerThread] = {};

#pragma unroll(kRadius == 1 ? kWidth : 1)
  for (int turn = 0; turn < kWidth; ++turn) {
    // The thread's own column comes first: it brings in nearly all that the others need.
    const int j = (kRadius + turn) % kWidth;
    const int64_t x = col - kRadius + j;
    float cells[kRowsPerThread + 2 * kRadius];
#pragma unroll
    for (int i = 0; i < kRowsPerThread + 2 * kRadius; ++i) {
      const int64_t y = top - kRadius + i;
      cells[i] = kInside || (y >= 0 && y < rows && x >= 0 && x < cols) ? in[y * cols + x] : 0;
    }
#pragma unroll
    for (int i = 0; i < kWidth; ++i) {
      const float weight = weights[i * kWidth + j];
#pragma unroll
      for (int row = 0; row < kRowsPerThread; ++row) sums[row] += weight * cells[row + i];
    }
  }

#pragma unroll
  for (int row = 0; row < kRowsPerThread; ++row) {
    if (kInside || top + row < rows) out[(top + row) * cols + col] = sums[row];
  }
}

template <int kRadius>
__global__ void __launch_bounds__(kThreads)
    blurColumns(Index2 firstBlock, const float* __restrict__ in, const float* __restrict__ weights,
                float* __restrict__ out, int64_t rows, int64_t cols) {
  const int64_t left = (firstBlock.x + blockIdx.x) * kThreads;
  const int64_t top = (firstBlock.y + blockIdx.y) * kRowsPerThread;
  const int64_t col = left + threadIdx.x;

  if (top >= kRadius && top + kRowsPerThread + kRadius <= rows && left >= kRadius &&
      left + kThreads + kRadius <= cols) {
    blurColumn<kRadius, true>(in, weights, out, rows, cols, top, col);
  } else if (col < cols) {
    blurColumn<kRadius, false>(in, weights, out, rows, cols, top, col);
  }
}

const Registered kVariant = fixedKernel<Stencil>("tuned", [](auto& on, Stencil& stencil) {
  const auto byRadius = {blurColumns<1>, blurColumns<2>, blurColumns<3>, blurColumns<4>,
                         blurColumns<5>, blurColumns<6>, blurColumns<7>};
  on.kernel(byRadius.begin()[stencil.radius - 1], input<float>(on, stencil.in),
            input<float>(on, stencil.weights), address<float>(on, stencil.out), stencil.rows,
            stencil.cols);
});

}  // namespace
}  // namespace ws::stencil
