// One thread writes a shared word, and all read it.
__global__ void fill(int* grid, int rows, int cols, int value) {
  __shared__ int shared;
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (threadIdx.x == 0 && threadIdx.y == 0) shared = value;
  __syncthreads();
  if (row >= rows || col >= cols) return;
  grid[row * cols + col] = shared;
}
