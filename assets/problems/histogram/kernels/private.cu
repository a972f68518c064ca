// Each block counts into a private copy of the bins in shared memory, where atomics are quick and
// only its own threads compete. At the end it adds that copy to the real bins.
//
// Cost: to count 256 bytes, a block clears 256 counts, and merges up to 256 in global memory.
constexpr int BLOCK_X = 256;

__global__ void histogram(const unsigned char* in, unsigned* bins, int n) {
  __shared__ unsigned counts[256];
  for (int bin = threadIdx.x; bin < 256; bin += BLOCK_X) counts[bin] = 0;
  __syncthreads();  // Shared memory starts with whatever was left in it.

  const size_t i = size_t(blockIdx.x) * BLOCK_X + threadIdx.x;
  if (i < n) atomicAdd(&counts[in[i]], 1);
  __syncthreads();

  for (int bin = threadIdx.x; bin < 256; bin += BLOCK_X) {
    if (counts[bin] > 0) atomicAdd(&bins[bin], counts[bin]);
  }
}
