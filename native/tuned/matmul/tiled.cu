// The threads of a block need the same rows of A and columns of B. So they walk along k together:
// each fetches one cell of a tile of A and of B into shared memory, and then all use the whole
// tiles.
//
// Cost: 32 times fewer loads from global memory, but still two from shared memory for each
// multiply-add.
#include "gpu/cuda/kernel_run.cuh"
#include "tuned/matmul/matmul.h"

namespace ws::matmul {
namespace {

constexpr int kTile = kTiled.rows;
static_assert(kTiled.cols == kTile && kTiled.block.x == kTile && kTiled.block.y == kTile);

template <class Output>
__global__ void __launch_bounds__(kTile* kTile)
    multiplyTiles(Index2 firstBlock, const float* __restrict__ a, const float* __restrict__ b,
                  Output c, int64_t m, int64_t n, int64_t k) {
  const BlockClock clock(c);
  __shared__ float tileA[kTile][kTile];
  __shared__ float tileB[kTile][kTile];

  const int x = threadIdx.x;
  const int y = threadIdx.y;
  const int64_t col = (firstBlock.x + blockIdx.x) * kTile + x;
  const int64_t row = (firstBlock.y + blockIdx.y) * kTile + y;

  float sum = 0;
  for (int64_t first = 0; first < k; first += kTile) {
    // A thread past the edge may not leave: the others need its cells, and wait for it.
    tileA[y][x] = row < m && first + x < k ? a[row * k + first + x] : 0;
    tileB[y][x] = first + y < k && col < n ? b[(first + y) * n + col] : 0;
    __syncthreads();  // The tiles are complete.

    for (int p = 0; p < kTile; ++p) sum += tileA[y][p] * tileB[p][x];
    __syncthreads();  // Nobody is still reading them.
  }
  if (row < m && col < n) c[row * n + col] = sum;
}

const Registered kVariant = fixedKernel<Matmul>("tiled", [](auto& on, Matmul& matmul) {
  auto c = output<float>(on, matmul.output);
  on.kernel(multiplyTiles<decltype(c)>, input<float>(on, matmul.a), input<float>(on, matmul.b), c,
            matmul.m, matmul.n, matmul.k);
});

}  // namespace
}  // namespace ws::matmul
