// Set each cell of out to the weighted sum of the cells of in around it.
// Outside, in counts as 0. weights is a square with sides 2 * radius + 1.
// Keep the kernel's name and parameters. All the rest is yours.
__global__ void stencil(const float* in, const float* weights, float* out, int rows, int cols,
                        int radius) {
  const long long col = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  const long long row = size_t(blockIdx.y) * blockDim.y + threadIdx.y;
  if (row >= rows || col >= cols) return;  // A spare thread has no cell.

  // Your turn: this is only the middle term. Add those of the neighbours.
  const int width = 2 * radius + 1;
  out[row * cols + col] = weights[radius * width + radius] * in[row * cols + col];
}
