// The textbook's 2D array: a table with a pointer to each row, so that a kernel can say
// rowPointers[row][col]. The pointers must be device addresses, so a kernel builds the table.
//
// Cost: one more launch, and each thread loads its row's pointer before it can store 4 bytes.

// This runs first, with a thread for each row.
__global__ void setUp(int* grid, int rows, int cols, int value, int** rowPointers) {
  const size_t row = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (row < rows) rowPointers[row] = grid + row * cols;
}

__global__ void fill(int* grid, int rows, int cols, int value, int** rowPointers) {
  const size_t col = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  const size_t row = size_t(blockIdx.y) * blockDim.y + threadIdx.y;
#ifndef NO_BOUNDS_CHECK
  if (row >= rows || col >= cols) return;
#endif

  rowPointers[row][col] = value;
}
