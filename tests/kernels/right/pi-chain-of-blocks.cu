// Blocks draw tickets, and each waits for the running total of the one before it.
constexpr int BLOCK_X = 128;

__device__ unsigned tickets;
__device__ volatile unsigned turn;
__device__ unsigned long long total;

__device__ bool inside(uint64_t seed, int64_t i) {
  const float2 at = dart(seed, i);
  return fmaf(at.x, at.x, fmaf(at.y, at.y, -1.0f)) < 0;
}

__global__ void pi(uint64_t seed, int64_t samples, unsigned long long* hits) {
  const int64_t i = int64_t(blockIdx.x) * blockDim.x + threadIdx.x;
  const int count = __syncthreads_count(i < samples && inside(seed, i));
  if (threadIdx.x != 0) return;
  const unsigned ticket = atomicInc(&tickets, gridDim.x - 1);
  while (turn != ticket) continue;
  __threadfence();
  total = (ticket == 0 ? 0 : total) + count;
  if (ticket == gridDim.x - 1) *hits += total;
  __threadfence();
  turn = (ticket + 1) % gridDim.x;
}
