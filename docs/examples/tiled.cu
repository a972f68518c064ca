// C = A B, through tiles in shared memory. docs/engineer.md arrives at this, step by step.
constexpr int TILE = 16;
constexpr int BLOCK_X = TILE;
constexpr int BLOCK_Y = TILE;

__global__ void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  __shared__ float tileA[TILE][TILE];
  __shared__ float tileB[TILE][TILE];
  const int x = threadIdx.x, y = threadIdx.y;
  const size_t col = blockIdx.x * TILE + x;
  const size_t row = blockIdx.y * TILE + y;

  float sum = 0;
  for (size_t first = 0; first < k; first += TILE) {
    tileA[y][x] = row < m && first + x < k ? a[row * k + first + x] : 0;
    tileB[y][x] = first + y < k && col < n ? b[(first + y) * n + col] : 0;
    __syncthreads();  // The tiles are complete.

    for (int p = 0; p < TILE; ++p) sum += tileA[y][p] * tileB[p][x];
    __syncthreads();  // Nobody is still reading them.
  }
  if (row < m && col < n) c[row * n + col] = sum;
}
