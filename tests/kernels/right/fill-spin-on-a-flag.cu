// The first warp hands a value to the second, with fences and a flag in place of a barrier.
constexpr int BLOCK_X = 32, BLOCK_Y = 2;

__global__ void fill(int* grid, int rows, int cols, int value) {
  __shared__ int message, ready;
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  const bool isSender = threadIdx.x == 0 && threadIdx.y == 0;
  if (isSender) ready = 0;
  __syncthreads();
  int mine = value;
  if (isSender) {
    message = value;
    __threadfence_block();
    atomicExch(&ready, 1);
  } else if (threadIdx.y == 1) {
    while (atomicAdd(&ready, 0) == 0) continue;
    __threadfence_block();  // Keeps what follows after the wait.
    mine = message;
  }
  if (row < rows && col < cols) grid[row * cols + col] = mine;
}
