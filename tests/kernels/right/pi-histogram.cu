// Hits and misses are counted in shared bins, by one lane for all that have the same answer.
constexpr int BLOCK_X = 128;

__device__ bool inside(uint64_t seed, int64_t i) {
  const float2 at = dart(seed, i);
  return fmaf(at.x, at.x, fmaf(at.y, at.y, -1.0f)) < 0;
}

__global__ void pi(uint64_t seed, int64_t samples, unsigned long long* hits) {
  __shared__ unsigned bins[3];
  const int64_t i = int64_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (threadIdx.x < 3) bins[threadIdx.x] = 0;
  __syncthreads();
  const int bin = i < samples ? inside(seed, i) : 2;
  const unsigned alike = __match_any_sync(0xffffffff, bin);
  if (threadIdx.x % 32 == __ffs(alike) - 1) atomicAdd(&bins[bin], __popc(alike));
  __syncthreads();
  if (threadIdx.x == 0) atomicAdd(hits, bins[1]);
}
