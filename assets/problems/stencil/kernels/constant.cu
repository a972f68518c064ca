// The weights never change, and all threads of a warp want the same one at the same time. Constant
// memory is made for that: it has a cache of its own, which hands one value to the whole warp.
//
// Cost: one load from global memory for each multiply-add, where `naive` has two.
// The host copies `weights` here, with cudaMemcpyToSymbol.
__constant__ float constant_weights[15 * 15];

__global__ void stencil(const float* in, const float* weights, float* out, int rows, int cols,
                        int radius) {
  const long long col = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  const long long row = size_t(blockIdx.y) * blockDim.y + threadIdx.y;
  if (row >= rows || col >= cols) return;

  const int width = 2 * radius + 1;
  float sum = 0;
  for (int i = 0; i < width; ++i) {
    for (int j = 0; j < width; ++j) {
      const long long y = row - radius + i, x = col - radius + j;
      if (y < 0 || y >= rows || x < 0 || x >= cols) continue;  // Outside, every cell is 0.
      sum += constant_weights[i * width + j] * in[y * cols + x];
    }
  }
  out[row * cols + col] = sum;
}
