// Count in bins[v] the bytes of in that equal v. All 256 start at 0.
// Keep the kernel's name and parameters. All the rest is yours.
__global__ void histogram(const unsigned char* in, unsigned* bins, int n) {
  const size_t i = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (i >= n) return;  // The last block may have threads to spare.

  // Your turn: count in[i]. Other threads may count the same value.
}
