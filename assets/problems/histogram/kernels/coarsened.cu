// Clearing and merging a copy costs the same however much it has counted. So there are fewer
// blocks, and each thread counts many bytes. It takes every 256th byte and not a stretch of its
// own, so that the threads of a warp still read neighbours.
//
// Cost: 64 times fewer copies to clear and merge than in `private`.
constexpr int BLOCK_X = 256;
constexpr int ITEMS_X = 64 * BLOCK_X;  // The bytes of one block.

__global__ void histogram(const unsigned char* in, unsigned* bins, int n) {
  __shared__ unsigned counts[256];
  for (int bin = threadIdx.x; bin < 256; bin += BLOCK_X) counts[bin] = 0;
  __syncthreads();  // Shared memory starts with whatever was left in it.

  const size_t first = size_t(blockIdx.x) * ITEMS_X;
  for (size_t i = first + threadIdx.x; i < first + ITEMS_X && i < n; i += BLOCK_X) {
    atomicAdd(&counts[in[i]], 1);
  }
  __syncthreads();

  for (int bin = threadIdx.x; bin < 256; bin += BLOCK_X) {
    if (counts[bin] > 0) atomicAdd(&bins[bin], counts[bin]);
  }
}
