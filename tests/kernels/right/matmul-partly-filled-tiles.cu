// Cells beyond the edges stay unwritten. Threads without a cell add them up, and drop the sum.
constexpr int TILE = 16, BLOCK_X = TILE, BLOCK_Y = TILE;

__global__ void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  __shared__ float tileA[TILE][TILE], tileB[TILE][TILE + 1];
  const int x = threadIdx.x, y = threadIdx.y;
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  float sum = 0;
  for (int first = 0; first < k; first += TILE) {
    if (row < m && first + x < k) tileA[y][x] = a[row * k + first + x];
    if (first + y < k && col < n) tileB[x][y] = b[(first + y) * n + col];
    __syncthreads();
    for (int p = 0; p < min(TILE, k - first); ++p) sum += tileA[y][p] * tileB[x][p];
    __syncthreads();
  }
  if (row < m && col < n) c[row * n + col] = sum;
}
