// The lanes of one warp contend for a lock in shared memory.
constexpr int BLOCK_X = 64;

__device__ bool inside(uint64_t seed, int64_t i) {
  const float2 at = dart(seed, i);
  return fmaf(at.x, at.x, fmaf(at.y, at.y, -1.0f)) < 0;
}

__global__ void pi(uint64_t seed, int64_t samples, unsigned long long* hits) {
  __shared__ int lock, count;
  const int64_t i = int64_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (threadIdx.x == 0) lock = count = 0;
  __syncthreads();
  if (i < samples && inside(seed, i)) {
    while (atomicExch(&lock, 1) != 0) continue;
    __threadfence_block();  // Keeps what follows after the wait.
    ++count;
    __threadfence_block();
    atomicExch(&lock, 0);
  }
  __syncthreads();
  if (threadIdx.x == 0) atomicAdd(hits, count);
}
