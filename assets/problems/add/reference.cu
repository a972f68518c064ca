__global__ void add(const Cell* a, const Cell* b, Cell* c, int rows, int cols) {
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  const size_t i = size_t(row) * cols + col;
  if (row < rows && col < cols) c[i] = a[i] + b[i];
}
