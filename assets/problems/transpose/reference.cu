__global__ void transpose(const float* in, float* out, int rows, int cols) {
  const size_t col = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  const size_t row = size_t(blockIdx.y) * blockDim.y + threadIdx.y;
  if (row < rows && col < cols) out[col * rows + row] = in[row * cols + col];
}
