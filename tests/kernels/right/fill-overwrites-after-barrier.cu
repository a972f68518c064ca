// Each cell is written twice, by two threads, with a barrier between.
constexpr int TILE = 16, BLOCK_X = TILE, BLOCK_Y = TILE;

__global__ void fill(int* grid, int rows, int cols, int value) {
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  const int mirrored = blockIdx.x * TILE + TILE - 1 - threadIdx.x;
  if (row < rows && mirrored < cols) grid[row * cols + mirrored] = ~value;
  __syncthreads();
  if (row < rows && col < cols) grid[row * cols + col] = value;
}
