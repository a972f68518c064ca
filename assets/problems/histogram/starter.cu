// Count the n bytes of in: bins[v] is how many of them equal v. All 256 bins start at 0.
// Keep the kernel's name and parameters. All the rest is yours.
__global__ void histogram(const unsigned char* in, unsigned* bins, int n) {
  const size_t i = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (i >= n) return;  // The last block may have threads to spare.

  // Your turn: count in[i], while other threads may be counting the same value.
}
