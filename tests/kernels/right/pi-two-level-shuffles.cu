// Each warp adds up by shuffles, and the first warp then adds up the warps.
constexpr int BLOCK_X = 96;

__device__ bool inside(uint64_t seed, int64_t i) {
  const float2 at = dart(seed, i);
  return fmaf(at.x, at.x, fmaf(at.y, at.y, -1.0f)) < 0;
}

__device__ int warpSum(int value) {
  for (int bit = 16; bit > 0; bit /= 2) value += __shfl_xor_sync(0xffffffff, value, bit);
  return value;
}

__global__ void pi(uint64_t seed, int64_t samples, unsigned long long* hits) {
  __shared__ int ofWarps[32];
  const int64_t i = int64_t(blockIdx.x) * blockDim.x + threadIdx.x;
  const int count = warpSum(i < samples && inside(seed, i));
  if (threadIdx.x % 32 == 0) ofWarps[threadIdx.x / 32] = count;
  __syncthreads();
  if (threadIdx.x >= 32) return;  // The other warps would only add zeros.
  const int total = warpSum(threadIdx.x < BLOCK_X / 32 ? ofWarps[threadIdx.x] : 0);
  if (threadIdx.x == 0) atomicAdd(hits, total);
}
