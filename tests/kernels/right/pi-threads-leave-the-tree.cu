// Threads return as soon as the tree has no more use for them, and the rest go on to the barrier.
constexpr int BLOCK_X = 128;

__device__ bool inside(uint64_t seed, int64_t i) {
  const float2 at = dart(seed, i);
  return fmaf(at.x, at.x, fmaf(at.y, at.y, -1.0f)) < 0;
}

__global__ void pi(uint64_t seed, int64_t samples, unsigned long long* hits) {
  __shared__ unsigned counts[BLOCK_X];
  const int64_t i = int64_t(blockIdx.x) * blockDim.x + threadIdx.x;
  counts[threadIdx.x] = i < samples && inside(seed, i);
  for (int half = BLOCK_X / 2; half > 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x >= half) return;
    counts[threadIdx.x] += counts[threadIdx.x + half];
  }
  atomicAdd(hits, counts[0]);
}
