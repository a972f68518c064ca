// A thread's span is halved until it is one cell.
constexpr int BLOCK_X = 1, BLOCK_Y = 32, ITEMS_X = 8, ITEMS_Y = 32;

__device__ void fillSpan(int* first, int count, int value) {
  if (count == 1) {
    *first = value;
  } else {
    fillSpan(first, count / 2, value);
    fillSpan(first + count / 2, count - count / 2, value);
  }
}

__global__ void fill(int* grid, int rows, int cols, int value) {
  const int col = blockIdx.x * ITEMS_X, row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row >= rows) return;
  fillSpan(grid + row * cols + col, min(ITEMS_X, cols - col), value);
}
