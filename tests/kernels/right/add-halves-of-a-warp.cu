// The two halves of a warp part, and each waits only for its own lanes.
constexpr int BLOCK_X = 16, BLOCK_Y = 2;

__global__ void add(const Cell* a, const Cell* b, Cell* c, int rows, int cols) {
  __shared__ Cell sums[2][16];
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  const int x = threadIdx.x;
  if (row >= rows) return;
  const Cell sum = col < cols ? a[row * cols + col] + b[row * cols + col] : 0;
  if (threadIdx.y == 0) {
    sums[0][15 - x] = sum;
    __syncwarp(0x0000ffff);
  } else {
    sums[1][x ^ 1] = sum;
    __syncwarp(0xffff0000);
  }
  const int from = threadIdx.y == 0 ? 15 - x : x ^ 1;
  const int to = col - x + from;
  if (to < cols) c[row * cols + to] = sums[threadIdx.y][x];
}
