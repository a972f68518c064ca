// The textbook's tiles, with zeros beyond the edges.
constexpr int TILE = 16, BLOCK_X = TILE, BLOCK_Y = TILE;

__global__ void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  __shared__ float tileA[TILE][TILE], tileB[TILE][TILE];
  const int x = threadIdx.x, y = threadIdx.y;
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  float sum = 0;
  for (int first = 0; first < k; first += TILE) {
    tileA[y][x] = row < m && first + x < k ? a[row * k + first + x] : 0;
    tileB[y][x] = first + y < k && col < n ? b[(first + y) * n + col] : 0;
    __syncthreads();
    for (int p = 0; p < TILE; ++p) sum += tileA[y][p] * tileB[p][x];
    __syncthreads();
  }
  if (row >= m || col >= n) return;
  c[row * n + col] = sum;
}
