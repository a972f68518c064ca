// A prefix sum in place, whose last element is the block's count.
constexpr int BLOCK_X = 64;

__device__ bool inside(uint64_t seed, int64_t i) {
  const float2 at = dart(seed, i);
  return fmaf(at.x, at.x, fmaf(at.y, at.y, -1.0f)) < 0;
}

__global__ void pi(uint64_t seed, int64_t samples, unsigned long long* hits) {
  __shared__ unsigned char sums[BLOCK_X];
  const int64_t i = int64_t(blockIdx.x) * blockDim.x + threadIdx.x;
  const int me = threadIdx.x;
  sums[me] = i < samples && inside(seed, i);
  for (int step = 1; step < BLOCK_X; step *= 2) {
    __syncthreads();
    int before;
    if (me >= step) before = sums[me - step];
    __syncthreads();
    if (me >= step) sums[me] += before;
  }
  if (me == BLOCK_X - 1) atomicAdd(hits, sums[me]);
}
