// Turn each row of in (rows × cols) into a column of out (cols × rows).
// Keep the kernel's name and parameters. All the rest is yours.
__global__ void transpose(const float* in, float* out, int rows, int cols) {
  const size_t col = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  const size_t row = size_t(blockIdx.y) * blockDim.y + threadIdx.y;
  if (row >= rows || col >= cols) return;  // A spare thread has no cell.

  // Your turn: this only copies. Where in out does the cell belong?
  out[row * cols + col] = in[row * cols + col];
}
