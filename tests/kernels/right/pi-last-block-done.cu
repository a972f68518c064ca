// Each block leaves its count in global memory, and the last one to finish adds them up.
constexpr int BLOCK_X = 128;

__device__ unsigned counts[4096];
__device__ unsigned finished;

__device__ bool inside(uint64_t seed, int64_t i) {
  const float2 at = dart(seed, i);
  return fmaf(at.x, at.x, fmaf(at.y, at.y, -1.0f)) < 0;
}

__global__ void pi(uint64_t seed, int64_t samples, unsigned long long* hits) {
  __shared__ bool isLast;
  const int64_t i = int64_t(blockIdx.x) * blockDim.x + threadIdx.x;
  const int count = __syncthreads_count(i < samples && inside(seed, i));
  if (threadIdx.x == 0) {
    counts[blockIdx.x] = count;
    __threadfence();
    isLast = atomicInc(&finished, gridDim.x - 1) == gridDim.x - 1;
  }
  __syncthreads();
  if (!isLast) return;
  for (int block = threadIdx.x; block < gridDim.x; block += BLOCK_X) atomicAdd(hits, counts[block]);
}
