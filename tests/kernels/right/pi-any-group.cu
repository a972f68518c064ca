// One function adds up over any group: first over tiles, and then over the block.
#include <cooperative_groups.h>
using namespace cooperative_groups;

constexpr int BLOCK_X = 64;

__device__ bool inside(uint64_t seed, int64_t i) {
  const float2 at = dart(seed, i);
  return fmaf(at.x, at.x, fmaf(at.y, at.y, -1.0f)) < 0;
}

__device__ int sumOver(thread_group group, int* scratch, int value) {
  const int me = group.thread_rank();
  for (int half = group.size() / 2; half > 0; half /= 2) {
    scratch[me] = value;
    group.sync();
    if (me < half) value += scratch[me + half];
    group.sync();
  }
  return me == 0 ? value : 0;
}

__global__ void pi(uint64_t seed, int64_t samples, unsigned long long* hits) {
  __shared__ int ofTiles[BLOCK_X], ofBlock[BLOCK_X];
  const int64_t i = int64_t(blockIdx.x) * blockDim.x + threadIdx.x;
  const thread_block block = this_thread_block();
  int count = i < samples && inside(seed, i);
  count = sumOver(tiled_partition(block, 8), ofTiles + threadIdx.x / 8 * 8, count);
  count = sumOver(block, ofBlock, count);
  if (threadIdx.x == 0) atomicAdd(hits, count);
}
