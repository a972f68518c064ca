// A 2D grid needs no table: in row-major order, cell (row, col) is number row * cols + col.
// x runs along a row, so the threads of a warp write neighbouring addresses in one transaction.
//
// Cost: one 4-byte store a thread. Starting the threads takes longer than their stores do.
__global__ void fill(int* grid, int rows, int cols, int value) {
  const size_t col = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  const size_t row = size_t(blockIdx.y) * blockDim.y + threadIdx.y;
#ifndef NO_BOUNDS_CHECK
  if (row >= rows || col >= cols) return;
#endif

  grid[row * cols + col] = value;
}
