__global__ void pi(uint64_t seed, int64_t samples, unsigned long long* hits) {
  const int64_t i = int64_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (i >= samples) return;
  const float2 at = dart(seed, i);
  if (fmaf(at.x, at.x, fmaf(at.y, at.y, -1.0f)) < 0) atomicAdd(hits, 1);
}
