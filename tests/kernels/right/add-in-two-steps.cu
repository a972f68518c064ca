// The output holds one operand until another thread adds the second.
constexpr int TILE = 16, BLOCK_X = TILE, BLOCK_Y = TILE;

__global__ void add(const Cell* a, const Cell* b, Cell* c, int rows, int cols) {
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row < rows && col < cols) c[row * cols + col] = a[row * cols + col];
  __syncthreads();
  const int other = blockIdx.y * TILE + (threadIdx.y + 5) % TILE;
  if (other >= rows || col >= cols) return;
  atomicAdd(&c[other * cols + col], b[other * cols + col]);
}
