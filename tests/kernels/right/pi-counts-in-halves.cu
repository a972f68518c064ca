// Each thread throws two darts, and a pair of halves counts them. The block is no whole warp.
#include <cuda_fp16.h>

constexpr int BLOCK_X = 50, ITEMS_X = 2 * BLOCK_X;

__device__ bool inside(float x, float y) { return fmaf(x, x, fmaf(y, y, -1.0f)) < 0; }

__global__ void pi(uint64_t seed, int64_t samples, unsigned long long* hits) {
  __shared__ half2 counts[BLOCK_X];
  const int64_t i = int64_t(blockIdx.x) * blockDim.x + threadIdx.x;
  const float4 two = dartPair(seed, i);
  counts[threadIdx.x] = __floats2half2_rn(2 * i < samples && inside(two.x, two.y),
                                          2 * i + 1 < samples && inside(two.z, two.w));
  __syncthreads();
  if (threadIdx.x != 0) return;
  half2 total = __float2half2_rn(0);
  for (const half2& count : counts) total += count;
  atomicAdd(hits, __half2int_rn(__hadd(total.x, total.y)));
}
