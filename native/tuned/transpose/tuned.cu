// `padded`, with a tile of 64 × 64. Each thread asks for all of its 16 cells before it needs the
// first, which keeps enough bytes in flight to cover the memory's latency. Blocks that follow each
// other write along the rows of `out`, so a sector that two tiles share is soon complete.
//
// Cost: 8 bytes moved for each cell, in pieces of 256, whatever the matrix's width.
#include "gpu/cuda/kernel_run.cuh"
#include "tuned/transpose/transpose.h"

namespace ws::transpose {
namespace {

constexpr int kCellsPerThread = kTile / kThreadRows;

// `in` and `out` point at the tile's corner. Only a tile at an edge has to check its cells.
template <bool kWhole>
__device__ __forceinline__ void turnTile(float (&tile)[kTile][kTile + 1],
                                         const float* __restrict__ in, float* __restrict__ out,
                                         int64_t rows, int64_t cols, int height, int width) {
  const int x = threadIdx.x;
  float cells[kCellsPerThread];
#pragma unroll
  for (int i = 0; i < kCellsPerThread; ++i) {
    const int y = threadIdx.y + i * kThreadRows;
    cells[i] = kWhole || (y < height && x < width) ? in[y * cols + x] : 0;
  }
#pragma unroll
  for (int i = 0; i < kCellsPerThread; ++i) tile[threadIdx.y + i * kThreadRows][x] = cells[i];
  __syncthreads();

#pragma unroll
  for (int i = 0; i < kCellsPerThread; ++i) {
    const int y = threadIdx.y + i * kThreadRows;
    if (kWhole || (y < width && x < height)) out[y * rows + x] = tile[x][y];
  }
}

__global__ void __launch_bounds__(kTile* kThreadRows)
    turnTiles(Index2 firstBlock, const float* __restrict__ in, float* __restrict__ out,
              int64_t rows, int64_t cols) {
  __shared__ float tile[kTile][kTile + 1];
  const int64_t top = (firstBlock.x + blockIdx.x) * kTile;
  const int64_t left = (firstBlock.y + blockIdx.y) * kTile;
  const int height = rows - top < kTile ? int(rows - top) : kTile;
  const int width = cols - left < kTile ? int(cols - left) : kTile;
  in += top * cols + left;
  out += left * rows + top;

  if (height == kTile && width == kTile) {
    turnTile<true>(tile, in, out, rows, cols, height, width);
  } else {
    turnTile<false>(tile, in, out, rows, cols, height, width);
  }
}

const Registered kVariant = fixedKernel<Transpose>("tuned", [](auto& on, Transpose& transpose) {
  on.kernel(turnTiles, input<float>(on, transpose.in), address<float>(on, transpose.out),
            transpose.rows, transpose.cols);
});

}  // namespace
}  // namespace ws::transpose
