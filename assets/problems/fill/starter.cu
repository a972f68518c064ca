// Write `value` to every cell of a row-major grid.
// Keep the kernel's name and parameters. All the rest is yours.
__global__ void fill(int* grid, int rows, int cols, int value) {
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row >= rows || col >= cols) return;  // A spare thread has no cell.

  grid[size_t(row) * cols + col] = value;
}
