// Each thread throws one dart, and adds a hit to the one total in global memory. The add must be
// atomic, or two threads would read the same total and one hit would be lost.
// dart(seed, i) says where dart i lands in the unit square.
//
// Cost: atomic adds to one address wait for each other, and half of each Philox result is unused.
__global__ void pi(uint64_t seed, int64_t samples, unsigned long long* hits) {
  const int64_t block = int64_t(blockIdx.y) * gridDim.x + blockIdx.x;
  const int64_t i = (block * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
#ifndef NO_BOUNDS_CHECK
  if (i >= samples) return;
#endif

  const float2 at = dart(seed, i);
  if (fmaf(at.x, at.x, fmaf(at.y, at.y, -1.0f)) < 0) atomicAdd(hits, 1);  // x² + y² < 1
}
