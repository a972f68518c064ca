// Blocks take a lock, and add to the total with plain loads and stores.
constexpr int BLOCK_X = 128;

__device__ int lock;

__device__ bool inside(uint64_t seed, int64_t i) {
  const float2 at = dart(seed, i);
  return fmaf(at.x, at.x, fmaf(at.y, at.y, -1.0f)) < 0;
}

__global__ void pi(uint64_t seed, int64_t samples, unsigned long long* hits) {
  const int64_t i = int64_t(blockIdx.x) * blockDim.x + threadIdx.x;
  const int count = __syncthreads_count(i < samples && inside(seed, i));
  if (threadIdx.x != 0) return;
  while (atomicCAS(&lock, 0, 1) != 0) continue;
  __threadfence();
  *hits += count;
  __threadfence();
  atomicExch(&lock, 0);
}
