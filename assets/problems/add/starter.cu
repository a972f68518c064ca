// C = A + B, row-major. Cell is int or float, as the Type control says.
// Keep the kernel's name and parameters. All the rest is yours.
__global__ void add(const Cell* a, const Cell* b, Cell* c, int rows, int cols) {
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row >= rows || col >= cols) return;  // A spare thread has no cell.

  const size_t i = size_t(row) * cols + col;
  c[i] = a[i] + b[i];
}
