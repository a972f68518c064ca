// Add the n cells of in to *sum, which starts at 0.
// Keep the kernel's name and parameters. All the rest is yours.
__global__ void reduce(const int* in, int* sum, int n) {
  const size_t i = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (i >= n) return;  // The last block may have threads to spare.

  // Your turn: add in[i] to the total, while other threads do the same.
}
