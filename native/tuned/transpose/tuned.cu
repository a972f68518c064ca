// `padded`, with a larger tile. Each thread asks for all of its 8 cells before it needs the first,
// which keeps enough bytes in flight to cover the memory's latency.
//
// When the rows of `out` do not start on a sector's boundary, two tiles share a sector, and writing
// part of one is dear. So the tile is longer that way, and blocks that follow each other write
// along the rows of `out`, which soon completes it.
//
// Cost: 8 bytes moved for each cell, read in pieces of 256 bytes and written in pieces of 512.
#include "gpu/cuda/kernel_run.cuh"
#include "tuned/transpose/transpose.h"

namespace ws::transpose {
namespace {

constexpr int kCellsPerThread = kTileRows * kTileCols / kThreads;
using Tile = float[kTileRows][kTileCols + 1];

// `in` and `out` point at the tile's corner. Only a tile at an edge has to check its cells.
template <bool kWhole>
__device__ __forceinline__ void turnTile(Tile& tile, const float* __restrict__ in,
                                         float* __restrict__ out, int64_t rows, int64_t cols,
                                         int height, int width) {
  const int readCol = threadIdx.x % kTileCols, firstRow = threadIdx.x / kTileCols;
  constexpr int kRowsAtOnce = kThreads / kTileCols;
  float cells[kCellsPerThread];
#pragma unroll
  for (int i = 0; i < kCellsPerThread; ++i) {
    const int row = firstRow + i * kRowsAtOnce;
    cells[i] = kWhole || (row < height && readCol < width) ? in[row * cols + readCol] : 0;
  }
#pragma unroll
  for (int i = 0; i < kCellsPerThread; ++i) tile[firstRow + i * kRowsAtOnce][readCol] = cells[i];
  __syncthreads();

  const int writtenRow = threadIdx.x % kTileRows, firstCol = threadIdx.x / kTileRows;
  constexpr int kColsAtOnce = kThreads / kTileRows;
#pragma unroll
  for (int i = 0; i < kCellsPerThread; ++i) {
    const int col = firstCol + i * kColsAtOnce;
    if (kWhole || (col < width && writtenRow < height))
      out[col * rows + writtenRow] = tile[writtenRow][col];
  }
}

__global__ void __launch_bounds__(kThreads)
    turnTiles(Index2 firstBlock, const float* __restrict__ in, float* __restrict__ out,
              int64_t rows, int64_t cols) {
  __shared__ Tile tile;
  const int64_t top = (firstBlock.x + blockIdx.x) * kTileRows;
  const int64_t left = (firstBlock.y + blockIdx.y) * kTileCols;
  const int height = rows - top < kTileRows ? int(rows - top) : kTileRows;
  const int width = cols - left < kTileCols ? int(cols - left) : kTileCols;
  in += top * cols + left;
  out += left * rows + top;

  if (height == kTileRows && width == kTileCols) {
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
