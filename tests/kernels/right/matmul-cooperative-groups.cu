// Tiles of four threads share each cell, and the block shares a row of A.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
namespace cg = cooperative_groups;

constexpr int BLOCK_X = 64, ITEMS_X = 16, ITEMS_Y = 1;

__global__ void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  __shared__ float strip[BLOCK_X];
  const cg::thread_block block = cg::this_thread_block();
  const cg::thread_block_tile<4> four = cg::tiled_partition<4>(block);
  const int row = block.group_index().y, col = blockIdx.x * ITEMS_X + four.meta_group_rank();
  float sum = 0;
  for (int first = 0; first < k; first += block.size()) {
    const int mine = first + block.thread_rank();
    if (mine < k) strip[block.thread_rank()] = a[row * k + mine];
    block.sync();
    for (int p = four.thread_rank(); p < min(BLOCK_X, k - first) && col < n; p += four.size())
      sum += strip[p] * b[(first + p) * n + col];
    cg::sync(block);
  }
  sum = cg::reduce(four, sum, cg::plus<float>());
  if (col < n && four.thread_rank() == 0) c[row * n + col] = sum;
}
