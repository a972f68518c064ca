// The first lanes wait on a volatile flag for the last lane of their own warp.
constexpr int BLOCK_X = 32, BLOCK_Y = 1;

__global__ void fill(int* grid, int rows, int cols, int value) {
  __shared__ volatile int ready;
  __shared__ int message;
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (threadIdx.x == 0) ready = 0;
  __syncwarp();
  if (threadIdx.x == 31) {
    message = value;
    __threadfence_block();
    ready = 1;
  }
  while (ready == 0) __nanosleep(20);
  __threadfence_block();  // Keeps what follows after the wait.
  if (col < cols) grid[row * cols + col] = message;
}
