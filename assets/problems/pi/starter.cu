// Count in *hits the darts, 0 to samples - 1, inside the quarter circle.
// dart(seed, i) is dart i, and dartPair(seed, j) is darts 2j and 2j + 1.
// Keep the kernel's name and parameters. All the rest is yours.
__global__ void pi(uint64_t seed, int64_t samples, unsigned long long* hits) {
  const int64_t block = int64_t(blockIdx.y) * gridDim.x + blockIdx.x;
  const int64_t i = (block * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  if (i >= samples) return;  // The last block may have threads to spare.

  const float2 at = dart(seed, i);
  if (fmaf(at.x, at.x, fmaf(at.y, at.y, -1.0f)) < 0) atomicAdd(hits, 1);  // x² + y² < 1
}
