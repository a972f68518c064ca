// A block fetches its tile, with the halo, into shared memory. The copies run in the background and
// take no registers, so all of them are on their way at once, and that is what keeps memory busy.
// Each thread then computes 16 cells, one below the other, in registers: a cell of the tile is read
// once for each column of the weights, and serves up to 2 × radius + 1 sums.
//
// Cost: 8 bytes of memory for each cell. The radius is a template's, so the loops unroll.
#include "gpu/cuda/kernel_run.cuh"
#include "gpu/kernel/background_copy.cuh"
#include "tuned/stencil/stencil.h"

namespace ws::stencil {
namespace {

template <int kRadius>
struct Tile {
  static constexpr int kRows = kRowsPerThread + 2 * kRadius;
  float cells[kRows][kThreads + 2 * kRadius];

  // What lies outside the matrix arrives as zeros.
  __device__ __forceinline__ void fetch(const float* in, int64_t rows, int64_t cols, int64_t top,
                                        int64_t left) {
    const int x = threadIdx.x;
    const int firstRow = top < kRadius ? kRadius - top : 0;
    const int endRow = min(rows - top + kRadius, int64_t{kRows});
    const float* corner = in + (top - kRadius) * cols + left;
    const bool isInside = left + x < cols;
#pragma unroll
    for (int y = 0; y < kRows; ++y) {
      startCopy<float>(&cells[y][kRadius + x], corner + y * cols + x,
                       isInside && y >= firstRow && y < endRow);
    }
    for (int cell = x; cell < kRows * 2 * kRadius; cell += kThreads) {
      const int y = cell / (2 * kRadius), side = cell % (2 * kRadius);
      const int offset = side < kRadius ? side - kRadius : side - kRadius + kThreads;
      startCopy<float>(&cells[y][kRadius + offset], corner + y * cols + offset,
                       left + offset >= 0 && left + offset < cols && y >= firstRow && y < endRow);
    }
    closeBatch();
    awaitBatches<0>();
  }
};

template <int kRadius>
__global__ void __launch_bounds__(kThreads)
    blurTiles(Index2 firstBlock, const float* __restrict__ in, const float* __restrict__ weights,
              float* __restrict__ out, int64_t rows, int64_t cols) {
  constexpr int kWidth = 2 * kRadius + 1;
  const int64_t left = (firstBlock.x + blockIdx.x) * kThreads;
  const int64_t top = (firstBlock.y + blockIdx.y) * kRowsPerThread;
  __shared__ Tile<kRadius> tile;
  tile.fetch(in, rows, cols, top, left);

  float sums[kRowsPerThread] = {};
#pragma unroll(kRadius == 1 ? kWidth : 1)
  for (int j = 0; j < kWidth; ++j) {
#pragma unroll
    for (int i = 0; i < kWidth; ++i) {
      const float weight = weights[i * kWidth + j];
#pragma unroll
      for (int row = 0; row < kRowsPerThread; ++row)
        sums[row] += weight * tile.cells[row + i][threadIdx.x + j];
    }
  }

  const int64_t col = left + threadIdx.x;
  const int height = col < cols ? min(rows - top, int64_t{kRowsPerThread}) : 0;
  float* first = out + top * cols + col;
#pragma unroll
  for (int row = 0; row < kRowsPerThread; ++row) {
    if (row < height) first[row * cols] = sums[row];
  }
}

const Registered kVariant = fixedKernel<Stencil>("tuned", [](auto& on, Stencil& stencil) {
  const auto byRadius = {blurTiles<1>, blurTiles<2>, blurTiles<3>, blurTiles<4>,
                         blurTiles<5>, blurTiles<6>, blurTiles<7>};
  on.kernel(byRadius.begin()[stencil.radius - 1], input<float>(on, stencil.in),
            input<float>(on, stencil.weights), address<float>(on, stencil.out), stencil.rows,
            stencil.cols);
});

}  // namespace
}  // namespace ws::stencil
