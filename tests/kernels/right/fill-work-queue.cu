// The threads of a block take its cells from a counter, in any order.
constexpr int BLOCK_X = 64, ITEMS_X = 16, ITEMS_Y = 16;

__global__ void fill(int* grid, int rows, int cols, int value) {
  __shared__ int next;
  if (threadIdx.x == 0) next = 0;
  __syncthreads();
  for (int job; (job = atomicAdd(&next, 1)) < ITEMS_X * ITEMS_Y;) {
    const int col = blockIdx.x * ITEMS_X + job % ITEMS_X;
    const int row = blockIdx.y * ITEMS_Y + job / ITEMS_X;
    if (row < rows && col < cols) grid[row * cols + col] = value;
  }
}
