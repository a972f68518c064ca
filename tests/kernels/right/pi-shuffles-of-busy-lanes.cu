// Lanes without a dart leave. What a shuffle gives in their place is never used.
constexpr int BLOCK_X = 64;

__device__ bool inside(uint64_t seed, int64_t i) {
  const float2 at = dart(seed, i);
  return fmaf(at.x, at.x, fmaf(at.y, at.y, -1.0f)) < 0;
}

__global__ void pi(uint64_t seed, int64_t samples, unsigned long long* hits) {
  const int64_t i = int64_t(blockIdx.x) * blockDim.x + threadIdx.x;
  const unsigned busy = __ballot_sync(0xffffffff, i < samples);
  if (i >= samples) return;
  const int lane = threadIdx.x % 32;
  int count = inside(seed, i);
  for (int step = 16; step > 0; step /= 2) {
    const int other = __shfl_down_sync(busy, count, step);
    if (lane + step < __popc(busy)) count += other;
  }
  if (lane == 0) atomicAdd(hits, count);
}
