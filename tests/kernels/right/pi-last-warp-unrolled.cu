// The last steps of the tree are one warp's, with __syncwarp between each read and write.
constexpr int BLOCK_X = 64;

__device__ bool inside(uint64_t seed, int64_t i) {
  const float2 at = dart(seed, i);
  return fmaf(at.x, at.x, fmaf(at.y, at.y, -1.0f)) < 0;
}

__global__ void pi(uint64_t seed, int64_t samples, unsigned long long* hits) {
  __shared__ unsigned counts[BLOCK_X];
  const int64_t i = int64_t(blockIdx.x) * blockDim.x + threadIdx.x;
  const int me = threadIdx.x;
  unsigned count = counts[me] = i < samples && inside(seed, i);
  __syncthreads();
  if (me >= 32) return;
#pragma unroll
  for (int half = 32; half > 0; half /= 2) {
    count += counts[me + half];
    __syncwarp();
    counts[me] = count;
    __syncwarp();
  }
  if (me == 0) atomicAdd(hits, count);
}
